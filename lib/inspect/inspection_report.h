// An inspection for people and for programs.
#pragma once

#include "inspect/inspection.h"
#include "report/diagnostic.h"
#include "text/buffer.h"

namespace pgnkit::inspect {

void write_text(text::Buffer& out, const Inspection& inspection, const report::Palette& palette = {});

/// One object on one line.
void write_json(text::Buffer& out, const Inspection& inspection);

}  // namespace pgnkit::inspect
