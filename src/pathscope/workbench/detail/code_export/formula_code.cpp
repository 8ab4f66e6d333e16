#include "pathscope/workbench/detail/code_export/formula_code.hpp"

#include "pathscope/base/detail/text.hpp"

#include <algorithm>
#include <numbers>

namespace pathscope::detail {

namespace {

// NOLINTBEGIN(misc-no-recursion): expressions nest, as deep as a formula's length allows
/// Parses by precedence climbing. Everything comes out in parentheses, and as a real number.
class Translator {
public:
    Translator(std::string_view text, Language language) : rest_(text), language_(language) {}

    Result<std::string> translate() {
        std::string code = conditional();
        if (unknown_.empty()) unknown_ = trim(rest_);
        if (!unknown_.empty())
            return Error{concat(inQuotes(unknown_), " in the formula cannot be written as code")};
        return code;
    }

private:
    /// The binary operators, from the loosest binding to the tightest. The first three levels give
    /// truth values.
    static constexpr std::array<std::string_view, 5> kOperators = {"||", "&&", "<= >= == != < >",
                                                                   "+ -", "* /"};

    bool take(std::string_view token) {
        rest_ = trim(rest_);
        if (!rest_.starts_with(token)) return false;
        rest_.remove_prefix(token.size());
        return true;
    }
    template <class Test> std::string_view takeWhile(const Test& test) {
        std::size_t size = 0;
        while (size < rest_.size() && test(size)) ++size;
        return std::exchange(rest_, rest_.substr(size)).substr(0, size);
    }
    std::string choice(const std::string& test, const std::string& yes,
                       const std::string& no) const {
        return language_ == Language::GdScript ? concat('(', yes, " if ", test, " else ", no, ')')
                                               : concat('(', test, " ? ", yes, " : ", no, ')');
    }

    std::string conditional() {
        std::string test = binary(0);
        if (!take("?")) return test;
        const std::string yes = conditional();
        take(":");
        return choice(test + " != 0.0", yes, conditional());
    }

    std::string binary(std::size_t level) {
        if (level == kOperators.size()) return unary();
        std::string left = binary(level + 1);
        const auto symbols = split(kOperators[level], " ");
        for (;;) {
            const auto symbol = std::ranges::find_if(
                symbols, [this](std::string_view token) { return take(token); });
            if (symbol == symbols.end()) return left;
            const char* asTruth = level < 2 ? " != 0.0" : "";
            const std::string both =
                concat(left, asTruth, ' ', *symbol, ' ', binary(level + 1), asTruth);
            left = level < 3 ? choice(both, "1.0", "0.0") : concat('(', both, ')');
        }
    }

    std::string unary() {
        if (take("-")) return concat("(-", unary(), ')');
        take("+");
        const std::string base = primary();
        return take("^") ? concat(mathFunction(language_, "pow"), '(', base, ", ", unary(), ')')
                         : base;
    }

    std::string primary() {
        if (take("(")) {
            std::string inner = conditional();
            take(")");
            return inner;
        }
        if (!rest_.empty() && (isDigit(rest_[0]) || rest_[0] == '.'))
            return realLiteral(parseNumber(takeWhile([this](std::size_t at) {
                                   const char c = rest_[at];
                                   return isDigit(c) || c == '.' || c == 'e' ||
                                          ((c == '-' || c == '+') && rest_[at - 1] == 'e');
                               })).value_or(0));
        const std::string_view name = takeWhile([this](std::size_t at) {
            return isLetter(rest_[at]) || isDigit(rest_[at]) || rest_[at] == '_';
        });
        if (name == "_pi" || name == "_e")
            return realLiteral(name == "_pi" ? std::numbers::pi : std::numbers::e);
        if (!take("(")) return std::string(name);
        std::vector<std::string> arguments{conditional()};
        while (take(",")) arguments.push_back(conditional());
        take(")");
        return call(name == "ln" ? "log" : name, arguments);
    }

    std::string call(std::string_view name, const std::vector<std::string>& arguments) {
        if (name == "min" || name == "max") {
            std::string code = arguments[0];
            for (std::size_t i = 1; i < arguments.size(); ++i)
                code = concat(mathFunction(language_, name), '(', code, ", ", arguments[i], ')');
            return code;
        }
        // The exported file defines these itself.
        if (name.starts_with("hex_")) return concat(name, '(', join(arguments, ", "), ')');
        if (std::ranges::count(
                split("abs sqrt pow exp log floor ceil sin cos tan atan atan2 tanh", " "), name) ==
            0)
            unknown_ = name;
        return concat(mathFunction(language_, name), '(', join(arguments, ", "), ')');
    }

    std::string_view rest_;
    Language language_;
    std::string_view unknown_;
};
// NOLINTEND(misc-no-recursion)

} // namespace

std::string mathFunction(Language language, std::string_view name) {
    if (language != Language::CSharp) return concat(language == Language::Cpp ? "std::" : "", name);
    return name == "ceil" ? "Math.Ceiling"
                          : concat("Math.", static_cast<char>(name[0] - 'a' + 'A'), name.substr(1));
}

std::string realLiteral(double value) {
    const std::string text = formatExact(value);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

Result<std::string> translateFormula(std::string_view formula, Language language) {
    const std::string text = lowercase(formula);
    return Translator(text, language).translate();
}

} // namespace pathscope::detail
