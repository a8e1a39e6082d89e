"""Downloading a model, and turning it into an 8-bit ONNX graph."""
