#include "disc/fixtures.hpp"

#include "support/random.hpp"

namespace ac3::test {

disc::NewDisc make_small_disc(disc::SectorLayout layout) {
    Random random(1);
    disc::NewDisc disc{.volume_name = "SMALL", .layout = layout};
    disc.add_file("SYSTEM.CNF", disc::make_system_cnf("SCES_020.66"));
    disc.add_file("A.BIN", random.generate_bytes(5000));
    disc.add_file("DATA/B.BIN", random.generate_bytes(4096));
    if (layout.mode == 2) {
        disc.add_file("MOVIE.STR", random.generate_bytes(3 * disc::form2_block_size), disc::Form::two);
    }
    disc.add_file("C.BIN", random.generate_bytes(100));
    return disc;
}

Bytes get_file_content(const disc::NewDisc& disc, std::string_view path) {
    const io::RandomAccess& content = *std::ranges::find(disc.files, path, &disc::NewFile::path)->content;
    return to_bytes(content.read(0, content.size()));
}

disc::DiscPtr open_image(Bytes image, const disc::OpenOptions& options) {
    return disc::open_disc(io::open_memory(SharedBytes(std::move(image))), options);
}

Bytes read_disc_file(const disc::DiscPtr& disc, std::string_view path) {
    return to_bytes(io::find_node(disc::make_file_tree(disc), path)->get_bytes());
}

Bytes read_track_bytes(const disc::Disc& disc) {
    return to_bytes(disc.track.open_bytes()->read(0, disc.track.size));
}

TreeContent read_tree(const disc::DiscPtr& disc) {
    TreeContent content;
    const io::NodePtr root = disc::make_file_tree(disc);
    for (const disc::Entry& entry : disc->volume.entries) {
        const io::NodePtr node = io::find_node(root, entry.path);
        if (node->get_kind() == io::Kind::corrupt) {
            content.diagnostics[node->get_path()] = node->get_info().error_message;
        } else if (node->get_kind() != io::Kind::directory) {
            content.files[node->get_path()] = to_bytes(node->get_bytes());
        }
    }
    return content;
}

std::uint8_t* get_user_data_pointer(Bytes& image, std::uint64_t position, disc::SectorLayout layout) {
    return &image.at(position / disc::block_size * layout.size + layout.get_data_offset() +
                     position % disc::block_size);
}

std::string get_detail_value(const std::string& details, const std::string& key) {
    const std::size_t key_offset = (' ' + details).find(' ' + key + '=');
    if (key_offset == std::string::npos) {
        return {};
    }
    const std::string remaining = details.substr(key_offset + key.size() + 1);
    return remaining.starts_with('"') ? remaining.substr(1, remaining.find('"', 1) - 1)
                                      : remaining.substr(0, remaining.find(' '));
}

} // namespace ac3::test
