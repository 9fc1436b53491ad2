pgnkit_test(archive pgnkit::check pgnkit::convert)
