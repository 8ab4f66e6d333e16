#include "app/window/project/loader.hpp"

namespace pathscope::app {

namespace {

/// How likely a file is to be the one that the others belong to.
int rankAsMainFile(const FilePath& file) {
    const std::string extension = extensionOf(file);
    const auto isOneOf = [&](std::string_view extensions) {
        return std::ranges::count(split(extensions, " "), extension) > 0;
    };
    if (isOneOf(".tmx .tmj .ldtk .scen")) return 3;
    if (isOneOf(".tsx .tsj .tx .tj .mtl .tiled-project")) return 0;
    if (isOneOf(".png .jpg .jpeg .bmp .ldtkl")) return 1;
    const auto text = extension == ".json" ? readTextFile(file) : Error{};
    const auto has = [&](const char* key) { return text && text->find(key) != std::string::npos; };
    return has("\"tilecount\"") && !has("\"layers\"") ? 0 : 2;
}

} // namespace

void Loader::start(std::string name, std::function<Finish()> work) {
    name_ = std::move(name);
    began_ = Deadline::Clock::now();
    goOn(std::move(work));
}

void Loader::goOn(std::function<Finish()> work) {
    cancel();
    current_.emplace_back().start(
        [work = std::move(work)](Progress& /*progress*/) { return work(); });
    poll(patience);
}

void Loader::poll(std::chrono::milliseconds wait) {
    for (Job<Finish>& job : abandoned_) job.poll({});
    abandoned_.remove_if([](const Job<Finish>& job) { return !job.isRunning(); });
    if (!isLoading()) return;
    Job<Finish>& job = current_.front();
    job.poll(wait);
    if (job.isRunning()) return;
    const Finish finish = std::move(*job.result());
    current_.clear();
    finish();
}

void Loader::cancel() { abandoned_.splice(abandoned_.end(), current_); }

double Loader::seconds() const {
    return std::chrono::duration<double>(Deadline::Clock::now() - began_).count();
}

FilePath mainFileOf(std::span<const FilePath> files) {
    return files.size() == 1 ? files.front() : *std::ranges::max_element(files, {}, rankAsMainFile);
}

std::vector<std::string> missingFilesOf(const Reading& reading) {
    std::vector<std::string> names;
    for (const FilePath& file : reading.files) {
        std::error_code ignored;
        const std::string name = file.filename().string();
        if (!std::filesystem::exists(file, ignored) && std::ranges::count(names, name) == 0)
            names.push_back(name);
    }
    return names;
}

bool supplyMissingFiles(const Reading& reading, std::span<const FilePath> dropped) {
    const auto wantedAs = [&](const FilePath& file) {
        return std::ranges::find_if(reading.files, [&](const FilePath& wanted) {
            std::error_code ignored;
            return wanted.filename() == file.filename() &&
                   !std::filesystem::exists(wanted, ignored);
        });
    };
    std::optional<FilePath> folder;
    for (const FilePath& file : dropped) {
        if (const auto wanted = wantedAs(file); wanted != reading.files.end())
            folder = wanted->parent_path();
        else if (rankAsMainFile(file) > 1)
            return false;
    }
    if (!folder) return false;
    // A tileset's picture may have come with it, and is not known to be missing yet.
    for (const FilePath& file : dropped) {
        std::error_code ignored;
        const FilePath target = *folder / file.filename();
        if (!std::filesystem::exists(target, ignored))
            std::filesystem::rename(file, target, ignored);
    }
    return true;
}

} // namespace pathscope::app
