"""From the files that users hand to `foreword build` to a finished model."""
