pgnkit_test(chess pgnkit::chess)
