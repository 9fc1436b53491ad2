pgnkit_test(pgn pgnkit::pgn PkgConfig::highway)
