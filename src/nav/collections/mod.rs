//! The containers that searches are built from.

mod bucket_queue;
mod chunked_vec;
mod cow_bits;
mod jagged_array;
mod pool;
mod sharded_map;
mod sparse_tiles;
mod union_find;

pub use bucket_queue::BucketQueue;
pub use chunked_vec::ChunkedVec;
pub use cow_bits::CowBits;
pub use jagged_array::JaggedArray;
pub use pool::Pool;
pub use sharded_map::ShardedMap;
pub use sparse_tiles::SparseTiles;
pub use union_find::UnionFind;
