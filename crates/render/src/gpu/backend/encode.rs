//! Records a frame's passes.

use std::sync::PoisonError;

use glam::UVec2;

use super::device::{Backend, HEAP_FORMAT};
use super::texture::{Raw, extent, from_corner};
use super::wgpu;
use crate::gpu::{Blend, Draw, Pass, Program, Snapshot, Submission, Texture};

impl Backend {
    pub(super) fn encode_and_submit(&self, submission: &Submission<'_>) {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut scatter_buffer = None;
        if !submission.scattered.is_empty() {
            let buffer = scatter_buffer.insert(self.scatter_buffer.lock().unwrap_or_else(PoisonError::into_inner));
            self.scatter(&mut encoder, submission, buffer);
        }
        for pass in submission.passes {
            self.encode(&mut encoder, submission, pass);
        }
        self.queue.submit([encoder.finish()]);
    }

    fn scatter(&self, encoder: &mut wgpu::CommandEncoder, frame: &Submission<'_>, buffer: &mut Option<wgpu::Buffer>) {
        let bytes: &[u8] = bytemuck::cast_slice(frame.scattered);
        buffer.take_if(|buffer| buffer.size() < bytes.len() as u64);
        let buffer = buffer.get_or_insert_with(|| {
            self.device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("silverpoint scattered texels"),
                size: bytes.len().next_power_of_two() as u64,
                usage: wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        });
        self.queue.write_buffer(buffer, 0, bytes);
        let mut pass = begin_pass(encoder, frame.heap, None);
        pass.set_pipeline(&self.pipelines.get(&self.device, (Program::Scatter, Blend::Replace, HEAP_FORMAT.into())));
        pass.set_vertex_buffer(0, buffer.slice(..));
        let rows = frame.heap.size.y;
        pass.draw(0..frame.scattered.len() as u32, rows..rows + 1);
    }

    fn encode(&self, encoder: &mut wgpu::CommandEncoder, frame: &Submission<'_>, planned: &Pass) {
        let target = planned.texture.as_ref().unwrap_or(frame.target);
        if let Some(Snapshot { origin, size, into }) = &planned.snapshot {
            encoder.copy_texture_to_texture(
                from_corner(target, *origin),
                from_corner(into, UVec2::ZERO),
                extent(*size),
            );
        }
        let mut pass = begin_pass(encoder, target, planned.clear);
        let viewport = frame.viewport.filter(|_| planned.texture.is_none());
        if let Some([origin, size]) = viewport {
            // From the texture's corner, which is where a fragment counts its position from.
            pass.set_viewport(0.0, 0.0, (origin.x + size.x) as f32, (origin.y + size.y) as f32, 0.0, 1.0);
            pass.set_scissor_rect(origin.x, origin.y, size.x, size.y);
        }
        let [corner, whole] = viewport.unwrap_or([UVec2::ZERO, target.size]);
        pass.set_index_buffer(self.quad_indices.slice(..), wgpu::IndexFormat::Uint16);
        pass.set_bind_group(0, &Raw::of(frame.heap).binding, &[]);

        let (output, mut last_scissor, mut last_pipeline) = (Raw::of(target).output, None, None);
        for Draw { program, blend, record, quads, sources: [first, second], scissor } in &planned.draws {
            if std::mem::replace(&mut last_scissor, *scissor) != *scissor {
                let [origin, size] = scissor.unwrap_or([UVec2::ZERO, whole]);
                pass.set_scissor_rect(corner.x + origin.x, corner.y + origin.y, size.x, size.y);
            }
            if last_pipeline.replace((program, blend)) != Some((program, blend)) {
                pass.set_pipeline(&self.pipelines.get(&self.device, (*program, *blend, output)));
            }
            // wgpu leaves out a binding that is already set.
            for (group, source) in [(1, first.as_ref()), (2, second.as_ref().or(frame.atlas))] {
                pass.set_bind_group(group, &Raw::of(source.unwrap_or(&self.blank)).binding, &[]);
            }
            // The shaders take the instance index for the address of the draw's record.
            let address = frame.records + record;
            pass.draw_indexed(0..6 * quads, 0, address..address + 1);
        }
    }
}

fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    target: &Texture,
    clear: Option<[f64; 4]>,
) -> wgpu::RenderPass<'a> {
    let load = clear.map_or(wgpu::LoadOp::Load, |[r, g, b, a]| wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }));
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &Raw::of(target).view,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
        })],
        ..Default::default()
    })
}
