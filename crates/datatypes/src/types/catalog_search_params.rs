//! `CatalogSearchParams`.

use super::enum_item::known;
use crate::EnumItem;
use crate::binding::{Builder, Datatype};

#[derive(Clone)]
pub(crate) struct CatalogSearchParams {
    keyword: String,
    min_price: i32,
    max_price: i32,
    sort_type: EnumItem,
    sort_aggregation: EnumItem,
    category: EnumItem,
    sales_type: EnumItem,
    bundle_types: Vec<EnumItem>,
    asset_types: Vec<EnumItem>,
    include_off_sale: bool,
    creator_name: String,
    creator_type: EnumItem,
    creator_id: i64,
    limit: i32,
}

impl Datatype for CatalogSearchParams {
    const NAME: &'static str = "CatalogSearchParams";

    fn define(params: &mut Builder<Self>) {
        params.function("new", |_| {
            Ok(Self {
                keyword: String::new(),
                min_price: 0,
                max_price: i32::MAX,
                sort_type: known("CatalogSortType", "Relevance"),
                sort_aggregation: known("CatalogSortAggregation", "AllTime"),
                category: known("CatalogCategoryFilter", "None"),
                sales_type: known("SalesTypeFilter", "All"),
                bundle_types: Vec::new(),
                asset_types: Vec::new(),
                include_off_sale: false,
                creator_name: String::new(),
                creator_type: known("CreatorTypeFilter", "All"),
                creator_id: 0,
                limit: 30,
            })
        });
        params.stored("SearchKeyword", |this| &mut this.keyword);
        params.stored("MinPrice", |this| &mut this.min_price);
        params.stored("MaxPrice", |this| &mut this.max_price);
        params.stored_item("SortType", |this| &mut this.sort_type);
        params.stored_item("SortAggregation", |this| &mut this.sort_aggregation);
        params.stored_item("CategoryFilter", |this| &mut this.category);
        params.stored_item("SalesTypeFilter", |this| &mut this.sales_type);
        params.stored("BundleTypes", |this| &mut this.bundle_types);
        params.stored("AssetTypes", |this| &mut this.asset_types);
        params.stored("IncludeOffSale", |this| &mut this.include_off_sale);
        params.stored("CreatorName", |this| &mut this.creator_name);
        params.stored_item("CreatorType", |this| &mut this.creator_type);
        params.stored("CreatorId", |this| &mut this.creator_id);
        params.stored("Limit", |this| &mut this.limit);
    }
}
