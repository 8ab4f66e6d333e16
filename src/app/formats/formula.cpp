#include "app/formats/formula.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <muParser.h>

namespace pathscope::app {

namespace {

constexpr std::array kVariables = {"dx",      "dy",     "x",      "y",        "start_x",
                                   "start_y", "goal_x", "goal_y", "straight", "diagonal"};

struct Evaluator {
    std::array<double, kVariables.size()> values{};
    mu::Parser parser;

    explicit Evaluator(const std::string& text) {
        for (std::size_t i = 0; i < values.size(); ++i) parser.DefineVar(kVariables[i], &values[i]);
        parser.DefineFun(
            "pow", +[](double base, double exponent) { return std::pow(base, exponent); });
        parser.DefineFun("floor", +[](double value) { return std::floor(value); });
        parser.DefineFun("ceil", +[](double value) { return std::ceil(value); });
        parser.SetExpr(text);
    }
};

/// A callable formula. A muparser parser is not thread safe, so each copy builds its own.
class Formula {
public:
    explicit Formula(std::string text) : text_(std::move(text)) {}
    Formula(const Formula& other) : text_(other.text_) {}
    Formula& operator=(const Formula&) = delete;
    ~Formula() = default;

    double operator()(const HeuristicInput& input) {
        if (!evaluator_) evaluator_ = std::make_unique<Evaluator>(text_);
        const Cell offset = input.cell - input.goal;
        std::ranges::copy(std::array{std::abs(offset.x), std::abs(offset.y), input.cell.x,
                                     input.cell.y, input.start.x, input.start.y, input.goal.x,
                                     input.goal.y},
                          evaluator_->values.begin());
        evaluator_->values[8] = input.straight;
        evaluator_->values[9] = input.diagonal;
        return evaluator_->parser.Eval();
    }

private:
    std::string text_;
    std::unique_ptr<Evaluator> evaluator_;
};

/// Puts a position before a message: at character 6, after "dx + ": ...
Error errorAtCharacter(std::string_view text, std::size_t position, std::string_view cause) {
    constexpr std::size_t kShown = 16;
    position = std::min(position, text.size());
    const std::size_t from = position - std::min(position, kShown);
    return {concat("at character ", position + 1,
                   position == 0 ? "" : ", after " + inQuotes(text.substr(from, position - from)),
                   ": ", cause)};
}

Error describeParserError(std::string_view text, const mu::ParserError& error) {
    const std::string token(trim(error.GetToken()).substr(0, trim(error.GetToken()).find(' ')));
    auto position = static_cast<std::size_t>(error.GetPos());
    switch (error.GetCode()) {
    case mu::ecUNASSIGNABLE_TOKEN:
        return errorAtCharacter(
            text, position,
            concat(inQuotes(token), " is unknown; the variables are ", join(kVariables, ", ")));
    case mu::ecUNEXPECTED_EOF:
        return errorAtCharacter(text, text.size(), "the formula ends too early");
    case mu::ecMISSING_PARENS:
        return errorAtCharacter(text, text.size(), "a parenthesis is not closed");
    case mu::ecMISSING_ELSE_CLAUSE: return errorAtCharacter(text, text.size(), "a ? has no :");
    case mu::ecTOO_FEW_PARAMS:
        return errorAtCharacter(text, position, inQuotes(token) + " needs more arguments");
    case mu::ecTOO_MANY_PARAMS:
        return errorAtCharacter(text, position, inQuotes(token) + " has too many arguments");
    default:
        // muparser counts some tokens from their start, and others from their end.
        if (!token.empty()) position = std::min(position, lowercase(text).rfind(token, position));
        return errorAtCharacter(text, position,
                                token.empty() ? "this does not fit here"
                                              : inQuotes(token) + " does not fit here");
    }
}

} // namespace

Result<HeuristicFunction> readFormula(std::string_view text) {
    if (trim(text).empty()) return Error{"the formula is empty"};
    if (text.size() > kMaxFormulaLength)
        return Error{concat("the formula is past the limit of ", kMaxFormulaLength, " characters")};
    for (std::size_t at = 0; at < text.size(); ++at)
        if (text[at] == '=' &&
            (at == 0 || std::string_view("<>=!").find(text[at - 1]) == std::string_view::npos) &&
            !text.substr(at).starts_with("=="))
            return errorAtCharacter(text, at, "write only what H equals, and == to compare");
    try {
        Evaluator trial(lowercase(text));
        trial.parser.Eval();
        if (trial.parser.GetNumResults() != 1) {
            int depth = 0;
            const auto comma = std::ranges::find_if(text, [&depth](char c) {
                return (depth += (c == '(' ? 1 : 0) - (c == ')' ? 1 : 0)) == 0 && c == ',';
            });
            return errorAtCharacter(
                text, static_cast<std::size_t>(comma - text.begin()),
                "a comma only separates arguments; write decimals with a point");
        }
    } catch (const mu::ParserError& error) {
        return describeParserError(text, error);
    }
    return HeuristicFunction(Formula(lowercase(text)));
}

} // namespace pathscope::app
