#pragma once

#include <ac3/archive/tree.hpp>
#include <ac3/mission/titles.hpp>

namespace ac3::mission {

/// Returns the classifier that labels missions with `titles`, and other records by their index in an archive
/// with the record count of a retail release.
[[nodiscard]] archive::RecordClassifier make_record_classifier(const archive::Index& index, Titles titles);

} // namespace ac3::mission
