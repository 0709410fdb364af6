//! What can go wrong.

/// Why a frame or a picture could not be drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// There is no GPU and no software driver.
    #[error(
        "no graphics adapter was found ({0}): install a Vulkan or OpenGL driver; \
         on Debian and Ubuntu, the package mesa-vulkan-drivers has one that needs no GPU"
    )]
    NoAdapter(String),
    /// The adapter would not open a device.
    #[error("the graphics adapter would not open a device: {0}")]
    NoDevice(String),
    /// The device has stopped working. Make another [`Gpu`](crate::Gpu), and another [`Renderer`](crate::Renderer)
    /// from that.
    #[error("the graphics device was lost: open a new one and draw again")]
    DeviceLost,
    /// A picture of no width or no height was asked for, or one of all of something that draws nothing.
    #[error("a picture needs a width and a height of at least one pixel")]
    EmptyPicture,
    /// The [options](crate::PictureOptions) of a picture are wrong, for the reason given.
    #[error("cannot make this picture: {0}")]
    InvalidPicture(String),
    /// The picture is over the limit: see [`Renderer::set_picture_limit`](crate::Renderer::set_picture_limit).
    #[error("a picture of {width}x{height} is over the picture size limit of {limit} pixels")]
    #[non_exhaustive]
    PictureTooLarge {
        /// The width asked for.
        width: u32,
        /// The height asked for.
        height: u32,
        /// The most pixels allowed.
        limit: u64,
    },
    /// The texture view cannot be drawn into, for the reason given.
    #[error("cannot draw into this texture: {0}")]
    UnsuitableTarget(String),
    /// What is in view needs more meshes than the device's largest texture holds, or gigabytes of layers or bitmaps.
    #[error("what is in view is over the limit of {limit} bytes of meshes or layers on this device")]
    #[non_exhaustive]
    TooMuchInView {
        /// The most bytes allowed.
        limit: u64,
    },
    /// wgpu refused the work, as when memory has run out.
    #[error("the graphics device refused to draw: {0}")]
    Refused(String),
}
