"""Released code that the product no longer calls. `vision._moved` serves it under its released names."""
