pgnkit_test(batch pgnkit::batch pgnkit::archive pgnkit::io)
