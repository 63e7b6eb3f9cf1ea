#pragma once

#include <string>
#include <string_view>

namespace ac3::cli {

/// The library's messages name an option by its C++ member. This rewrites each `option 'disc_files'` in
/// `message` as `--disc-files`.
[[nodiscard]] std::string translate_option_references(std::string_view message);

} // namespace ac3::cli
