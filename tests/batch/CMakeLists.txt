pgnkit_test(batch pgnkit::batch)
