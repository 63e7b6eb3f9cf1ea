#include <ac3/io/output.hpp>

#include "core/text.hpp"
#include "io/files/staging.hpp"
#include <ac3/core/error.hpp>
#include <ac3/core/parallel.hpp>
#include <ac3/io/input_file.hpp>

#include <algorithm>

namespace ac3::io {
namespace {

namespace fs = std::filesystem;

std::string_view get_parent_name(std::string_view name) {
    const std::size_t slash = name.rfind('/');
    return name.substr(0, slash == std::string_view::npos ? 0 : slash);
}

void require_contained_name(std::string_view name) {
    const auto is_parent_component = [](std::string_view component) { return component == ".."; };
    if (name.starts_with('/') || name.find_first_of("\\:") != std::string_view::npos ||
        (name.contains("..") && std::ranges::any_of(split_text(name, "/"), is_parent_component))) {
        throw Error("path {} escapes the output directory", replace_control_characters(name));
    }
}

} // namespace

OutputDirectory::OutputDirectory(fs::path directory, OutputPolicy policy)
    : directory_(std::move(directory)), policy_(std::move(policy)),
      staging_directory_(make_staging_path(directory_)) {
    if (directory_.empty()) {
        throw UsageError("the output directory path is empty");
    }
    created_directories_.create(directory_);
    was_empty_ = list_directory(directory_).empty();
}

OutputDirectory::~OutputDirectory() {
    remove_ignoring_errors(staging_directory_);
}

void OutputDirectory::allow_replacement(std::string_view name) {
    const std::scoped_lock lock(mutex_);
    replaceable_names_.emplace(name);
}

bool OutputDirectory::can_replace(std::string_view name) const {
    const std::scoped_lock lock(mutex_);
    return policy_.force || replaceable_names_.contains(std::string(name));
}

void OutputDirectory::check_file(std::string_view name) const {
    require_contained_name(name);
    if (!was_empty_) {
        OutputPolicy{can_replace(name), policy_.sources}.check_target(directory_ /
                                                                      convert_utf8_to_path(name));
    }
}

void OutputDirectory::check_directory(std::string_view name) const {
    require_contained_name(name);
    if (was_empty_) {
        return;
    }
    const fs::path target = directory_ / convert_utf8_to_path(name);
    if (std::error_code error;
        fs::exists(fs::symlink_status(target, error)) && !fs::is_directory(target, error)) {
        throw Error("cannot write into {}: it is not a directory", convert_path_to_utf8(target));
    }
}

void OutputDirectory::create_directory(std::string_view name) {
    const std::string key(name);
    if (const std::scoped_lock lock(mutex_); staged_directories_.contains(key)) {
        return;
    }
    check_directory(name);
    if (!name.empty()) {
        create_directory(get_parent_name(name));
    }
    std::error_code error;
    fs::create_directory(staging_directory_ / convert_utf8_to_path(name), error);
    throw_if_write_failed(error, directory_ / convert_utf8_to_path(name));
    const std::scoped_lock lock(mutex_);
    staged_directories_.insert(key);
}

void OutputDirectory::write_file_from(std::string_view name, const ByteProducer& producer) {
    check_file(name);
    create_directory(get_parent_name(name));
    const fs::path relative = convert_utf8_to_path(name);
    const fs::path staged = staging_directory_ / relative;
    try {
        FileWriter file(staged, directory_ / relative);
        producer([&](ByteSpan chunk) { file.write(chunk); });
        file.close();
    } catch (...) {
        remove_ignoring_errors(staged);
        throw;
    }
}

void OutputDirectory::write_file(std::string_view name, ByteSpan bytes) {
    write_file_from(name, [bytes](const ByteSink& sink) { sink(bytes); });
}

/// A new directory needs one rename regardless of its file count, which keeps the extraction of many small
/// files fast.
void OutputDirectory::collect_renames(const std::string& name, std::vector<std::string>& names) const {
    for (const fs::path& staged : list_directory(staging_directory_ / convert_utf8_to_path(name))) {
        std::string child_name = (name.empty() ? name : name + '/') + convert_path_to_utf8(staged.filename());
        if (std::error_code error; staged_directories_.contains(child_name) &&
                                   fs::is_directory(directory_ / convert_utf8_to_path(child_name), error)) {
            collect_renames(child_name, names);
        } else {
            names.push_back(std::move(child_name));
        }
    }
}

void OutputDirectory::commit() {
    std::vector<std::string> names;
    if (!staged_directories_.empty()) {
        collect_renames("", names);
    }
    // A target may have appeared since it was staged.
    was_empty_ = false;
    parallel_for(names.size(), [&](std::size_t i) { check_file(names[i]); });
    parallel_for(names.size(), [&](std::size_t i) {
        const fs::path relative = convert_utf8_to_path(names[i]);
        rename_to_target(staging_directory_ / relative, directory_ / relative, can_replace(names[i]));
    });
    remove_ignoring_errors(staging_directory_);
    created_directories_.release();
}

} // namespace ac3::io
