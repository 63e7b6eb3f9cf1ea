#pragma once

#include "panels/panel.hpp"
#include <ac3/asset/asset.hpp>
#include <ac3/format/format.hpp>

namespace ac3::view {

struct LoadedAsset {
    io::NodeInfo info;
    asset::Asset asset;
    /// The node path of each level of detail, finest first. Empty unless the node is a LOD model.
    std::vector<std::string> lod_paths;
};

/// Base of the pages that show one kind of asset. It shows the selected node or its nearest ancestor of that
/// kind, or else the largest such node of the current mission.
class AssetPage : public Panel {
public:
    /// `noun` is such as `model`.
    AssetPage(const PanelContext& context, format::AssetKind kind, std::string noun)
        : Panel(context), kind_(kind), noun_(std::move(noun)) {}

    void draw() final;
    void draw_details() final;

protected:
    /// Called before draw_asset() when another node, or an edited one, has been decoded.
    virtual void set_asset(const LoadedAsset& loaded) = 0;
    /// The toolbar's line already has the node's title.
    virtual void draw_asset(const LoadedAsset& loaded) = 0;
    /// Draws above the node list of the details pane.
    virtual void draw_asset_details(const LoadedAsset& /*loaded*/) {}

private:
    void update_candidates(const Listing& listing);
    [[nodiscard]] const io::NodeInfo* find_displayed_node(const Listing& listing) const;
    void load_asset(const std::string& path);
    void draw_node_list();

    format::AssetKind kind_;
    std::string noun_;
    /// The inputs of `candidates_`: the listed record (empty for all), the mission path and the mission
    /// count.
    std::optional<std::tuple<std::string, std::string, std::size_t>> candidates_key_;
    /// The nodes of `kind_` in the current mission, then those outside every mission.
    std::vector<io::NodeInfo> candidates_;
    std::string displayed_path_;
    std::string scrolled_path_;
    std::shared_ptr<format::DecodeCache> cache_;
    std::uint64_t cache_revision_ = 0;
    AsyncValue<std::pair<std::string, std::uint64_t>, LoadedAsset> async_value_;
    std::shared_ptr<LoadedAsset> loaded_;
};

} // namespace ac3::view
