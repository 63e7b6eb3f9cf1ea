#include "disc/release.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <array>

namespace ac3::disc {
namespace {

constexpr std::array<Release, 5> release_table{{
    {"Japan, disc 1", "SLPS_020.20", 0x0427},
    {"Japan, disc 2", "SLPS_020.21", 0x0427},
    {"USA", "SLUS_009.72", 0x1130},
    {"Europe", "SCES_020.66", 0x1019},
    {"AppenDisc (bonus disc)", "SLPM_804.53"},
}};

constexpr std::array<KnownImage, 12> image_table{{
    {"Japan, disc 1", 716240448, "86fd694677098d26909086895404f571",
     "3b7f4def50008736370e83107a0d50246c1c0aa4"},
    {"Japan, disc 2", 723766848, "c3909981452f1506290121b2763beb24",
     "c86ee2f1970cc06c466a5555c8fe66c4f63a3ee7"},
    {"Japan Rev 1, disc 1", 716287488, "30f7dce98b6901290cb26c9baf27268f",
     "8c6d58308eb389a7b18bc213a6d1e23d14fd3c10"},
    {"Japan Rev 1, disc 2", 723813888, "50760963ae8a26ea0188b165f05b33a1",
     "a23e046b1eb695e02d214d269fca70dbe0a437f7"},
    {"English translation v0.9b3, disc 1", 715238496, "deca6b0cf45d4358a3ec1a13817df04a",
     "d0cd75f4dc9683f3f2d571cf157c2c4c7e5ace56"},
    {"English translation v0.9b3, disc 2", 722936592, "0193416e6167c50b2b59f816703cb9ac",
     "299d0e1a6f8da7d8a96952c555dd6376f8592e79"},
    {"English translation v1.1, disc 1", 714841008, "bf8e8e4b143d605602f26c06da91ac5c",
     "5b9c61951cf7ca0d9976a7b3ba06ece6b4888397"},
    {"English translation v1.1, disc 2", 722367408, "2ec40b866856775b7078ef1d4a848b18",
     "f9046d993c3bde2bb9f8736cd19c954c3ff35008"},
    {"English translation v1.1, AppenDisc", 189738192, "27b9d2e990a9d0c27314dc095daa8fca",
     "a60a7b0a5d701b5998ebd526320c56a0bfbb389b"},
    {"USA", 644977200, "9709b211d1e241147bcfe14e95547c5a", "9b690c02cdb7754f2fa478c4974ec69600f2f269"},
    {"Europe", 470999760, "24c2f5a5e43e4bc4c41081f5ef4dc818", "8c215d983ad7d7f5f8aa122981cbd79d846532ec"},
    {"Direct Audio with AppenDisc", 189738192, "61064e44fb37ec75ad25a4b7d6a14916", ""},
}};

constexpr std::array<KnownArchive, 4> archive_table{{
    {"Japan", "48c988931078f5ed310619e2065cac16", "17fbd78d7e4b3c5643561fcad3ce9ef1", "", ""},
    {"Japan Rev 1", "1926254f332e61a6d753d92ad0a0165b", "935bdbcb0c32f991c88a87d8643d0173",
     "58045301ab1572a9af8b497e4fc2baf9402a9ea96c1278a8d7c0888dc85b9361",
     "3f8193de0a05b966b2ffa3c6d07d3709b13cba7fc0ee895c0758c489800d9811"},
    {"English translation v0.9b3, disc 1", "", "",
     "af9d5297befa9c850358e84634a6b4d7f8cc461c38d155816269362815c86cb1",
     "3d417f7f8bc3b31911ceec8e10c5a50bd96cd28597d3a52b382c276e2b75c0e6"},
    {"English translation v0.9b3, disc 2", "", "",
     "fd2febce169a524116bb7f6f6821df6558ccd978dacb9d843579cd3f63d19191",
     "d42820f6c9e0c3a8b9bdc7046b3843ac7c4b287bd5522154f94e8b3478b471ab"},
}};

} // namespace

std::span<const Release> get_releases() {
    return release_table;
}

std::span<const KnownImage> get_known_images() {
    return image_table;
}

std::span<const KnownArchive> get_known_archives() {
    return archive_table;
}

const Release* find_release(std::string_view boot_file) {
    const auto release = std::ranges::find(release_table, to_upper(boot_file), &Release::boot_file);
    return release == release_table.end() ? nullptr : &*release;
}

} // namespace ac3::disc
