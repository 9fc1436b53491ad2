pgnkit_test(replay pgnkit::replay)
target_compile_definitions(replay_test PRIVATE PGNKIT_SAMPLE_GAMES="${PROJECT_SOURCE_DIR}/data/classics.pgn")
