pgnkit_test(winnable pgnkit::winnable)
