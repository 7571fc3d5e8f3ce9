"""From a question to its reply. It starts in `replying`, and `bridging` goes on into world knowledge."""
