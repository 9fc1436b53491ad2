"""Times pgnkit against its peers. Run it through scripts/bench."""
