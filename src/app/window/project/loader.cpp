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
    const auto text = extension == ".json" ? readFile(file) : Error{};
    const auto has = [&](const char* key) { return text && text->find(key) != std::string::npos; };
    return has("\"tilecount\"") && !has("\"layers\"") ? 0 : 2;
}

} // namespace

void Loader::start(Source source) {
    cancel();
    name_ = source.path.empty() ? "the pasted text" : source.path.filename().string();
    began_ = Deadline::Clock::now();
    current_.emplace_back().start([source = std::move(source)](Progress& /*progress*/) mutable {
        auto document = source.load();
        return Loaded{std::move(source), std::move(document)};
    });
}

std::optional<Loader::Loaded> Loader::poll(std::chrono::milliseconds patience) {
    for (Job<Loaded>& job : abandoned_) job.poll({});
    abandoned_.remove_if([](const Job<Loaded>& job) { return !job.isRunning(); });
    if (!isLoading()) return std::nullopt;
    Job<Loaded>& job = current_.front();
    job.poll(patience);
    if (job.isRunning()) return std::nullopt;
    Loaded loaded = std::move(*job.result());
    current_.clear();
    return loaded;
}

void Loader::cancel() { abandoned_.splice(abandoned_.end(), current_); }

double Loader::seconds() const {
    return std::chrono::duration<double>(Deadline::Clock::now() - began_).count();
}

FilePath mainFileOf(std::span<const FilePath> files) {
    return files.size() == 1 ? files.front() : *std::ranges::max_element(files, {}, rankAsMainFile);
}

} // namespace pathscope::app
