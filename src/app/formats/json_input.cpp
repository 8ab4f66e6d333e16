#include "app/formats/json_input.hpp"

#include "pathscope/base/detail/background.hpp"
#include "pathscope/grid/detail/text/text_literal.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

namespace pathscope::app {

namespace {

/// This limit allows a layer of 4096x4096 written as an array, in about half a gigabyte.
constexpr std::size_t kMaxJsonValues = 20'000'000;
/// An array or an object takes as much memory as this many values.
constexpr std::size_t kValuesInContainer = 5;

/// The library's message, without its prefix. That is "[id]", or "[id] position:" for a syntax
/// error.
std::string invalidJsonMessage(const ParsedJson::exception& error, char endOfPrefix) {
    const std::string_view message = error.what();
    return concat(trim(message.substr(message.find(endOfPrefix) + 1, 140)),
                  " (this is not valid JSON)");
}

Error syntaxError(std::string_view text, std::size_t byte, const ParsedJson::exception& error) {
    const std::string_view before = text.substr(0, byte);
    const std::size_t column = byte - (before.rfind('\n') + 1);
    return {concat("line ", std::ranges::count(before, '\n') + 1, ", column ", column, ": ",
                   invalidJsonMessage(error, ':'))};
}

/// Builds a value from the parser's events, except for the items that go to a sink.
class RoutingBuilder final : public ParsedJson::json_sax_t {
public:
    RoutingBuilder(std::string_view text, const JsonSinkChooser& sinkFor)
        : text_(text), sinkFor_(&sinkFor) {}

    Result<ParsedJson> takeResult() {
        return error_ ? Result<ParsedJson>(*error_) : std::move(root_);
    }

    bool null() override { return put(nullptr); }
    bool boolean(bool value) override { return put(value); }
    bool number_integer(std::int64_t value) override { return put(value); }
    bool number_unsigned(std::uint64_t value) override { return put(value); }
    bool number_float(double value, const std::string& /*text*/) override { return put(value); }
    bool string(std::string& value) override { return put(std::move(value)); }
    bool binary(ParsedJson::binary_t& /*value*/) override { return put(nullptr); }
    bool key(std::string& name) override {
        keys_.back() = name;
        return true;
    }
    bool start_object(std::size_t /*size*/) override { return open(ParsedJson::value_t::object); }
    bool end_object() override { return close(); }
    bool start_array(std::size_t /*size*/) override {
        if (!sink_) {
            sink_ = (*sinkFor_)(keys_);
            sinkDepth_ = open_.size() + 1;
            keptBeforeSink_ = kept_;
        }
        return open(ParsedJson::value_t::array);
    }
    bool end_array() override {
        if (open_.size() == sinkDepth_) sink_ = {};
        return close();
    }
    bool parse_error(std::size_t byte, const std::string& /*token*/,
                     const ParsedJson::exception& error) override {
        const bool isSyntax = dynamic_cast<const ParsedJson::parse_error*>(&error) != nullptr;
        return fail(isSyntax ? syntaxError(text_, byte, error)
                             : Error{invalidJsonMessage(error, ']')});
    }

private:
    bool fail(Error error) {
        error_ = std::move(error);
        return false;
    }

    bool open(ParsedJson::value_t kind) {
        if (std::ssize(open_) == kMaxNesting)
            return fail({concat("the JSON is nested past the limit of ", kMaxNesting)});
        open_.emplace_back(kind);
        keys_.emplace_back();
        kept_ += kValuesInContainer - 1;
        return true;
    }

    bool close() {
        ParsedJson value = std::move(open_.back());
        open_.pop_back();
        keys_.pop_back();
        return put(std::move(value));
    }

    bool put(ParsedJson value) {
        if (++valuesRead_ % 4096 == 0) allowPause();
        if (++kept_ > kMaxJsonValues)
            return fail({concat("the JSON is past the limit of ", formatCount(kMaxJsonValues),
                                " values; in Tiled, choose a compressed layer format")});
        if (sink_ && open_.size() == sinkDepth_) {
            kept_ = keptBeforeSink_;
            const auto taken = sink_(value);
            return taken || fail(taken.error());
        }
        if (open_.empty())
            root_ = std::move(value);
        else if (open_.back().is_array())
            open_.back().push_back(std::move(value));
        else
            open_.back()[keys_.back()] = std::move(value);
        return true;
    }

    std::string_view text_;
    const JsonSinkChooser* sinkFor_;
    JsonItemSink sink_;
    std::size_t sinkDepth_ = 0;
    /// The arrays and objects that have not ended, and the latest key in each.
    std::vector<ParsedJson> open_;
    std::vector<std::string> keys_;
    /// The values in memory, where an array or an object counts for several.
    std::size_t kept_ = 0;
    std::size_t keptBeforeSink_ = 0;
    std::size_t valuesRead_ = 0;
    ParsedJson root_;
    std::optional<Error> error_;
};

} // namespace

Result<ParsedJson> parseJson(std::string_view text) {
    return parseJson(text, [](std::span<const std::string> /*keys*/) { return JsonItemSink(); });
}

Result<ParsedJson> parseJson(std::string_view text, const JsonSinkChooser& sinkFor) {
    RoutingBuilder builder(text, sinkFor);
    ParsedJson::sax_parse<std::string_view&, ParsedJson::json_sax_t>(
        text, &builder, ParsedJson::input_format_t::json, /*strict=*/true,
        /*ignore_comments=*/true);
    return builder.takeResult();
}

const ParsedJson& memberOf(const ParsedJson& object, const char* key) {
    static const ParsedJson kAbsent;
    const auto found = object.find(key);
    return found == object.end() ? kAbsent : *found;
}

std::span<const ParsedJson> itemsOf(const ParsedJson& array) {
    if (!array.is_array()) return {};
    return array.get_ref<const ParsedJson::array_t&>();
}

std::string textOf(const ParsedJson& value) {
    if (value.is_string()) return value.get<std::string>();
    return value.is_number() || value.is_boolean() ? value.dump() : "";
}

double numberIn(const ParsedJson& object, const char* key, double otherwise) {
    const ParsedJson& value = memberOf(object, key);
    const double number =
        value.is_number() ? value.get<double>() : parseNumber(textOf(value)).value_or(otherwise);
    return std::abs(number) <= 1e9 ? number : otherwise;
}

std::optional<std::int64_t> integerOf(const ParsedJson& value) {
    if (value.is_number_integer()) return value.get<std::int64_t>();
    // Some exporters write 3 as 3.0, or as "3".
    const auto number = parseNumber(textOf(value));
    if (!number || std::abs(*number) > 1e15 || *number != std::floor(*number)) return std::nullopt;
    return static_cast<std::int64_t>(*number);
}

} // namespace pathscope::app
