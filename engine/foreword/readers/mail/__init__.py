"""From a mailbox to messages, from a message to its body, and from that to the writer's part."""
