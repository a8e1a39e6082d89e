"""Foreword's two shells around the library: the language server and the command line."""
