"""What runs the managers: Ray, the shell around each, their supervisor, repairs, and work on other machines."""
