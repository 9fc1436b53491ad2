// Says where a game's repetitions and fifty-move draws arose.
#pragma once

#include "record/record.h"
#include "report/diagnostic.h"
#include "text/buffer.h"

namespace pgnkit::check {

void write_draws(text::Buffer& out, record::Record& record, const report::Palette& palette);

}  // namespace pgnkit::check
