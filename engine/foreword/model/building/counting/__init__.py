"""Turns prose into word ids, and counts its n-grams in bounded memory."""
