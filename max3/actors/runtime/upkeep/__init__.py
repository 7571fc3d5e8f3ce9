"""What keeps MAX alive with nobody to look after it: the watchdog, and the playbook of repairs."""
