pgnkit_test(positions pgnkit::positions)
