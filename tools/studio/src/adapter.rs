//! Chooses the GPU that draws the studio's window.

use std::sync::Arc;

use eframe::egui_wgpu::WgpuSetup;
use eframe::wgpu::{Adapter, Backend, Surface};
use embercast_renderer::Gpu;

/// Windows lists a GPU once for each back end, and one of them may fail to open, as Direct3D 12 does under Wine.
pub(crate) fn take_one_that_opens(options: &mut eframe::NativeOptions) {
    if let WgpuSetup::CreateNew(setup) = &mut options.wgpu_options.wgpu_setup {
        setup.native_adapter_selector = Some(Arc::new(choose));
    }
}

fn choose(adapters: &[Adapter], surface: Option<&Surface<'_>>) -> Result<Adapter, String> {
    let mut able: Vec<&Adapter> = adapters.iter().collect();
    able.retain(|adapter| surface.is_none_or(|surface| adapter.is_surface_supported(surface)));
    able.sort_by_key(|adapter| {
        let info = adapter.get_info();
        (info.backend == Backend::Gl, Gpu::is_software(&info), info.backend == Backend::Dx12)
    });
    // One that is too small for the game's renderer may still do for a window.
    let chosen = able.iter().find(|adapter| Gpu::open(adapter).is_ok()).or(able.first());
    chosen.map(|adapter| (*adapter).clone()).ok_or_else(|| "no GPU driver can draw in a window".into())
}
