"""Foreword: next-word and prefix suggestions for prose."""
