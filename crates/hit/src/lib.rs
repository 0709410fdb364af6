//! Exact picking and collision queries on a silverpoint scene.
