pgnkit_library(winnable
  SOURCES blockade.cpp frontier.cpp guide.cpp key.cpp quick.cpp reach.cpp search.cpp tree.cpp
  PUBLIC pgnkit::chess)
