// The first pass, and the only one that parses every game.
#pragma once

#include "archive/archive.h"
#include "dedupe/ledger.h"
#include "dedupe/main_line.h"

namespace pgnkit::dedupe {

/// Fills the ledger. The games that `Reading::where` selects are kept, and those of them that share their
/// `rough_key` with another are suspects.
void survey(const archive::Reading& reading, Prefixes prefixes, Ledger& ledger);

}  // namespace pgnkit::dedupe
