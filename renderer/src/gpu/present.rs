//! Shows a finished frame on a surface, without reading it back.

use super::pass::Shaders;

/// Copies a renderer's frames to textures of one format. The bytes arrive unchanged, whether or not it is sRGB.
#[derive(Debug)]
pub(super) struct Presenter {
    pub(super) format: wgpu::TextureFormat,
    entry: &'static str,
    pipeline: wgpu::RenderPipeline,
    /// The frame buffer that is bound, and its binding.
    bound: Option<(wgpu::Buffer, wgpu::BindGroup)>,
}

impl Presenter {
    pub(super) fn new(shaders: &Shaders, format: wgpu::TextureFormat) -> Self {
        let module = &shaders.pipelines.module;
        let device = &shaders.gpu.device;
        // A surface of floats holds linear light, as an sRGB one does before it encodes.
        let linear = format.is_srgb() || format == wgpu::TextureFormat::Rgba16Float;
        let entry = if linear { "present_srgb" } else { "present" };
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(entry),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: Some("cover"),
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(entry),
                compilation_options: Default::default(),
                targets: &[Some(format.into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        Self { format, entry, pipeline, bound: None }
    }

    /// The same, for another renderer.
    pub(super) fn unbound(&self) -> Self {
        Self { pipeline: self.pipeline.clone(), bound: None, ..*self }
    }

    /// Stretches the renderer's last frame over `target`.
    pub(super) fn present(&mut self, shaders: &Shaders, target: &wgpu::Texture) {
        let frame = &shaders.resources.frame;
        self.bound.take_if(|(buffer, _)| buffer != frame);
        let bind = || (frame.clone(), shaders.bind(self.entry, &self.pipeline.get_bind_group_layout(0)));
        let (_, bound) = self.bound.get_or_insert_with(bind);
        let mut encoder = shaders.gpu.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(),
            })],
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &*bound, &[]);
        pass.draw(0..3, 0..1);
        drop(pass);
        shaders.gpu.queue.submit([encoder.finish()]);
    }
}
