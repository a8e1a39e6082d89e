"""The `foreword` command. Each module holds one subcommand."""
