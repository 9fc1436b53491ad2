pgnkit_test(pgn pgnkit::pgn)
