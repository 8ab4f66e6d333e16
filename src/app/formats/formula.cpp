#include "app/formats/formula.hpp"

#include "pathscope/grid/detail/worlds/hex_geometry.hpp"
#include <algorithm>
#include <cmath>
#include <limits>
#include <memory>
#include <muParser.h>
#include <span>
#include <vector>

namespace pathscope::app {

namespace {

constexpr std::array kVariables = {"dx",      "dy",     "x",       "y",        "start_x",
                                   "start_y", "goal_x", "goal_y",  "straight", "diagonal",
                                   "dz",      "z",      "start_z", "goal_z"};

/// The steps between two hexes. It is NaN unless all four numbers could be coordinates.
template <HexLayout Layout> double hexSteps(double x, double y, double toX, double toY) {
    constexpr double kLargest = 2e9;
    const auto isNear = [](double a, double b) {
        return std::abs(a) <= kLargest && std::abs(a - b) <= 1e8;
    };
    if (!isNear(x, toX) || !isNear(y, toY)) return std::numeric_limits<double>::quiet_NaN();
    // Moving both hexes by an even amount keeps their distance, and keeps the numbers small.
    const auto shifted = [&](double px, double py) {
        return Cell{static_cast<int>(std::round(px) - 2 * std::floor(x / 2)),
                    static_cast<int>(std::round(py) - 2 * std::floor(y / 2))};
    };
    return hexDistance(Layout, shifted(x, y), shifted(toX, toY));
}

GraphPoint pointOf(const GraphNode* node, Cell cell) {
    return node != nullptr ? node->at
                           : GraphPoint{static_cast<double>(cell.x), static_cast<double>(cell.y)};
}

struct Evaluator {
    std::array<double, kVariables.size()> values{};
    mu::Parser parser;

    explicit Evaluator(const std::string& text) {
        for (std::size_t i = 0; i < values.size(); ++i) parser.DefineVar(kVariables[i], &values[i]);
        parser.DefineFun(
            "pow", +[](double base, double exponent) { return std::pow(base, exponent); });
        parser.DefineFun("floor", +[](double value) { return std::floor(value); });
        parser.DefineFun("ceil", +[](double value) { return std::ceil(value); });
        parser.DefineFun("hex_odd_r", hexSteps<HexLayout::OddR>);
        parser.DefineFun("hex_even_r", hexSteps<HexLayout::EvenR>);
        parser.DefineFun("hex_odd_q", hexSteps<HexLayout::OddQ>);
        parser.DefineFun("hex_even_q", hexSteps<HexLayout::EvenQ>);
        parser.DefineFun("hex_axial", hexSteps<HexLayout::Axial>);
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
        const GraphPoint at = pointOf(input.node, input.cell);
        const GraphPoint start = pointOf(input.startNode, input.start);
        const GraphPoint goal = pointOf(input.goalNode, input.goal);
        const GraphPoint offset = at - goal;
        evaluator_->values = {std::abs(offset.x),
                              std::abs(offset.y),
                              at.x,
                              at.y,
                              start.x,
                              start.y,
                              goal.x,
                              goal.y,
                              input.straight,
                              input.diagonal,
                              std::abs(offset.z),
                              at.z,
                              start.z,
                              goal.z};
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

/// Writes the program that muparser has compiled as an expression in another language. The program
/// is in reverse Polish order, so each step replaces its operands on a stack. Everything comes out
/// in parentheses, and as a real number.
class FormulaWriter {
public:
    FormulaWriter(const std::string& formula, Language language)
        : evaluator_(formula), language_(language) {
        evaluator_.parser.EnableOptimizer(false);
        evaluator_.parser.Eval();
    }

    Result<std::string> write() {
        const mu::ParserByteCode& program = evaluator_.parser.GetByteCode();
        for (const mu::SToken& step : std::span(program.GetBase(), program.GetSize())) {
            if (step.Cmd == mu::cmVAL) {
                stack_.push_back(realLiteral(step.Val.data2));
            } else if (step.Cmd == mu::cmVAR) {
                stack_.emplace_back(
                    kVariables[static_cast<std::size_t>(step.Val.ptr - evaluator_.values.data())]);
            } else if (step.Cmd == mu::cmENDIF) {
                const auto parts = take(3);
                pushChoice(parts[0] + " != 0.0", parts[1], parts[2]);
            } else if (step.Cmd == mu::cmFUNC) {
                if (auto called = pushCall(step); !called) return called.error();
            } else if (step.Cmd <= mu::cmLOR) {
                pushOperation(step.Cmd);
            }
        }
        return stack_.back();
    }

private:
    std::vector<std::string> take(int count) {
        std::vector<std::string> operands(stack_.end() - count, stack_.end());
        stack_.resize(stack_.size() - operands.size());
        return operands;
    }

    void pushChoice(const std::string& test, const std::string& yes, const std::string& no) {
        stack_.push_back(language_ == Language::GdScript || language_ == Language::Python
                             ? concat('(', yes, " if ", test, " else ", no, ')')
                             : concat('(', test, " ? ", yes, " : ", no, ')'));
    }

    void pushOperation(mu::ECmdCode operation) {
        const auto sides = take(2);
        std::string symbol = evaluator_.parser.GetOprtDef()[operation];
        if (language_ == Language::Python && operation == mu::cmLAND) symbol = "and";
        if (language_ == Language::Python && operation == mu::cmLOR) symbol = "or";
        if (operation == mu::cmPOW)
            stack_.push_back(concat("@pow@(", join(sides, ", "), ')'));
        else if (operation == mu::cmLAND || operation == mu::cmLOR)
            pushChoice(concat(sides[0], " != 0.0 ", symbol, ' ', sides[1], " != 0.0"), "1.0",
                       "0.0");
        else if (operation <= mu::cmGT)
            pushChoice(join(sides, ' ' + symbol + ' '), "1.0", "0.0");
        else
            stack_.push_back(concat('(', join(sides, ' ' + symbol + ' '), ')'));
    }

    Result<void> pushCall(const mu::SToken& step) {
        // The count is negative for a function that takes any number of arguments.
        const auto arguments = take(std::abs(step.Fun.argc));
        std::string name;
        for (const auto& [known, function] : evaluator_.parser.GetFunDef())
            if (function.GetAddr() == reinterpret_cast<void*>(step.Fun.cb._pRawFun))
                name = known == "ln" ? "log" : known;

        std::string code = arguments[0];
        if (name.empty()) {
            // The only functions without a name are the two signs.
            if (step.Fun.cb.call_fun<1>(1.0) < 0) code = concat("(-", code, ')');
        } else if (name == "min" || name == "max") {
            for (const std::string& argument : std::span(arguments).subspan(1))
                code = concat('@', name, "@(", code, ", ", argument, ')');
        } else if (name.starts_with("hex_")) {
            // The exported file defines these itself.
            code = concat(name, '(', join(arguments, ", "), ')');
        } else if (isMathFunction(name)) {
            code = concat('@', name, "@(", join(arguments, ", "), ')');
        } else {
            return Error{inQuotes(name) + " in the formula cannot be written as code"};
        }
        stack_.push_back(std::move(code));
        return {};
    }

    Evaluator evaluator_;
    Language language_;
    std::vector<std::string> stack_;
};

} // namespace

Result<std::string> translateFormula(std::string_view formula, Language language) {
    if (const auto valid = readFormula(formula); !valid) return valid.error();
    return FormulaWriter(lowercase(formula), language).write();
}

Result<void> checkGridFormula(std::string_view formula) {
    const std::size_t last = lowercase(formula).find('z');
    if (last == std::string::npos) return {};
    std::size_t first = last;
    while (first > 0 && (isLetter(formula[first - 1]) || formula[first - 1] == '_')) --first;
    return errorAtCharacter(formula, first,
                            inQuotes(formula.substr(first, last + 1 - first)) +
                                " is for graphs; on a grid the axes are x and y, even where your "
                                "game calls them x and z");
}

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
