"""The parts of a `GamePack`, as base classes. Each game overrides only what it has of its own."""
