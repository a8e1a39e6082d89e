"""Where candidate words come from. Each module holds one `Source`."""
