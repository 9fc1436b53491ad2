#include "common/pgn_options.h"

#include <memory>

#include "common/policy_options.h"
#include "query/query.h"

namespace pgnkit::tools {

void add_pgn_options(CommandLine& command, archive::Reading& reading) {
  command.group("Reading games");
  command.option("where", "EXPR",
                 "take only the games that pass a test, such as 'white_elo >= 1800 and threefold'; "
                 "if given several times, all must hold",
                 [&reading, query = std::make_shared<query::Query>()](const std::string& expression) {
                   query->require(expression);
                   reading.provide(query->needs());
                   reading.where = [query](record::Record& record) { return query->matches(record); };
                 });
  command.action("list-fields", "show the fields, functions and operators of --where", [] {
    print(query::describe_vocabulary());
    throw CommandLine::Answered{};
  });
  command.option("piece-letters", "LANGUAGE",
                 "read moves in another language: a code such as de, es or ru, or the letters for N B R Q K, "
                 "as in SLTDK",
                 [&reading](const std::string& letters) { reading.letters = pgn::PieceLetters(letters); });
  command.flag("strict", "also warn of each departure from the standard's export format",
               reading.replay.strict);
  command.flag("audit", "also analyse final positions, for dead ones and for winners who could not mate",
               reading.replay.audit);
  add_policy_options(command, reading.replay.policy);
}

}  // namespace pgnkit::tools
