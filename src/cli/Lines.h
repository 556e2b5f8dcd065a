// The material lines, booms and section of `run`.
#pragma once

#include "cli/Session.h"

namespace driftmap {

/// Those that the options give replace a project's own. Throws InputError.
void takeLines(const Options& options, Session& session);

/// What they have come to, as parts of the summary and as lines of text.
void reportChains(const Answers& found, const ChainQuestions& asked, Json& summary,
                  std::string& lines);

} // namespace driftmap
