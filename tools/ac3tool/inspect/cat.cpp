#include "ac3tool/inspect/commands.hpp"
#include "ac3tool/source_command.hpp"
#include "io/tree/path_pattern.hpp"

namespace ac3::tool {
namespace {

class CatCommand final : public SourceCommand {
    cli::Usage build_command_usage() override {
        return {"cat",
                "Write one node's decoded bytes to standard output",
                "With * in PATH, the matching nodes are concatenated.",
                {cli::make_positional("PATH", node_path_, "The node path; optional for a single file"),
                 cli::make_flag("--raw", raw_, "Write the stored bytes without decompressing them")},
                {"ac3tool cat game.cue 5/0 | xxd", "ac3tool cat game.cue 5/14 --raw > 0014.ulz"}};
    }

    void run_on_source(const source::Source& source, Session& session) override {
        if (session.is_json_output()) {
            throw UsageError("cat writes raw bytes and does not support --json");
        }
        require_node_path(source, node_path_.has_value());
        for (const io::NodePtr& node : io::find_nodes(source.root, node_path_.value_or(""))) {
            if (raw_ && !node->get_info().compression_layers.empty()) {
                session.write(as_text(node->get_stored_bytes()));
            } else {
                node->stream_bytes([&](ByteSpan chunk) { session.write(as_text(chunk)); });
            }
        }
    }

    std::optional<std::string> node_path_;
    bool raw_ = false;
};

} // namespace

CommandPtr make_cat_command() {
    return std::make_unique<CatCommand>();
}

} // namespace ac3::tool
