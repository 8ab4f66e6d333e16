#pragma once

// Declares pathscope's flags to CLI11.

#include "app/cli/commands.hpp"

#include <CLI/CLI.hpp>

namespace pathscope::app {

/// Adds a flag whose value `parse` checks and stores. If the flag is repeated, the last value wins.
CLI::Option* addFlag(CLI::App& command, const std::string& name, const std::string& placeholder,
                     const std::string& help,
                     const std::function<Result<void>(std::string_view)>& parse);

/// Makes a callback for addFlag that stores the parsed value in `target`.
template <class Target, class Parse> auto storeIn(Target& target, Parse parse) {
    return [&target, parse](std::string_view text) -> Result<void> {
        auto value = parse(text);
        if (!value) return value.error();
        target = *std::move(value);
        return {};
    };
}

/// Adds a flag that stores a whole number from `low` to `high`.
template <class Number, class Target>
CLI::Option* addInteger(CLI::App& command, const std::string& name, const std::string& help,
                        Target& target, Number low, Number high) {
    return addFlag(
        command, name, "N", help, [&target, low, high](std::string_view text) -> Result<void> {
            const auto number = parseInteger(text);
            if (!number || std::cmp_less(*number, low) || std::cmp_greater(*number, high))
                return Error{
                    concat(inQuotes(text), " is not a whole number from ", low, " to ", high)};
            target = static_cast<Number>(*number);
            return {};
        });
}

std::string choiceNames(std::span<const Choice> choices);

/// Adds a flag that names a value of an enum. `choices` lists the values in the enum's order.
template <class Enum>
CLI::Option* addChoice(CLI::App& command, const std::string& name, std::string_view help,
                       std::span<const Choice> choices, const std::function<void(Enum)>& store) {
    return addFlag(command, name, "NAME", concat(help, '\n', choiceNames(choices)),
                   [=](std::string_view text) -> Result<void> {
                       const auto index = findChoice(choices, text);
                       if (!index) return index.error();
                       store(static_cast<Enum>(*index));
                       return {};
                   });
}

CLI::Option* addPath(CLI::App& command, const std::string& name, const std::string& placeholder,
                     const std::string& help, FilePath& target);

/// Adds --json, --memory-budget and the flags that say how to read a file.
void addFileFlags(CLI::App& command, CommonArguments& common);
void addSearchFlags(CLI::App& command, CommonArguments& common);
void addBatchFlags(CLI::App& command, BatchArguments& arguments);
void addTuneFlags(CLI::App& command, TuneArguments& arguments);
void addBenchFlags(CLI::App& command, BenchArguments& arguments);
void addAuditFlags(CLI::App& command, AuditArguments& arguments);
void addCheckFlags(CLI::App& command, CheckArguments& arguments, CommonArguments& common);
void addDiagnoseFlags(CLI::App& command, DiagnoseArguments& arguments);
Result<double> parseMilliseconds(std::string_view text);

void addProfileFlags(CLI::App& command, ProfileArguments& arguments);
void addWindowFlags(CLI::App& command, WindowOptions& options, Overrides& overrides);

} // namespace pathscope::app
