//! The renderers, tested through their public interface. A missing adapter fails these tests; it never skips them.

mod air;
mod billboards;
mod bounce;
mod buildings;
mod changes;
mod crowds;
mod decals;
mod device;
mod finish;
mod geometry;
mod heights;
mod light;
mod parity;
mod random;
mod shapes;
mod storeys;
mod support;
mod tracer;
mod tracing;
