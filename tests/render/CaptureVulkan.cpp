// Preloaded into a Vulkan program, saves one frame and its depth images.
// It relies on lavapipe, which can copy any image whatever its layout and usage.
#include "tests/render/Frame.h"
#include "tests/render/Interpose.h"

#include <vulkan/vulkan.h>

#include <stdexcept>

using namespace revz;

namespace {

struct Image {
  VkImage Handle = VK_NULL_HANDLE;
  VkExtent2D Extent{};
  uint32_t Layers = 1;
  unsigned DepthBits = 0;
};

VkDevice TheDevice;
VkExtent2D ScreenExtent;
/// In the order of creation, which names them. A destroyed image leaves its place empty.
std::vector<Image> DepthImages;

void check(VkResult Result) {
  if (Result != VK_SUCCESS)
    throw std::runtime_error("Vulkan error " + std::to_string(Result) + " in the capture");
}

unsigned depthBitsOf(VkFormat Format) {
  switch (Format) {
  case VK_FORMAT_D16_UNORM:
  case VK_FORMAT_D16_UNORM_S8_UINT:
    return 16;
  case VK_FORMAT_X8_D24_UNORM_PACK32:
  case VK_FORMAT_D24_UNORM_S8_UINT:
    return 24;
  case VK_FORMAT_D32_SFLOAT:
  case VK_FORMAT_D32_SFLOAT_S8_UINT:
    return 32;
  default:
    return 0;
  }
}

void copyToBuffer(VkQueue Queue, const Image &Source, VkBuffer Buffer) {
  const VkCommandPoolCreateInfo PoolInfo{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
  VkCommandBufferAllocateInfo Allocation{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO};
  Allocation.commandBufferCount = 1;
  check(vkCreateCommandPool(TheDevice, &PoolInfo, nullptr, &Allocation.commandPool));
  VkCommandBuffer Commands = VK_NULL_HANDLE;
  check(vkAllocateCommandBuffers(TheDevice, &Allocation, &Commands));

  const VkCommandBufferBeginInfo Begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  check(vkBeginCommandBuffer(Commands, &Begin));
  const VkImageAspectFlags Aspect = Source.DepthBits ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
  const VkBufferImageCopy Region{.imageSubresource = {Aspect, 0, 0, Source.Layers},
                                 .imageExtent = {Source.Extent.width, Source.Extent.height, 1}};
  vkCmdCopyImageToBuffer(Commands, Source.Handle, VK_IMAGE_LAYOUT_GENERAL, Buffer, 1, &Region);
  check(vkEndCommandBuffer(Commands));

  const VkSubmitInfo Submit{
      .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &Commands};
  check(vkQueueSubmit(Queue, 1, &Submit, VK_NULL_HANDLE));
  check(vkQueueWaitIdle(Queue));
}

template <typename Texel> std::vector<Texel> download(VkQueue Queue, const Image &Source) {
  const size_t Count = size_t{Source.Extent.width} * Source.Extent.height * Source.Layers;
  const VkBufferCreateInfo Info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                .size = Count * sizeof(Texel),
                                .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT};
  VkBuffer Buffer = VK_NULL_HANDLE;
  check(vkCreateBuffer(TheDevice, &Info, nullptr, &Buffer));
  const VkMemoryAllocateInfo Allocation{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, Info.size};
  VkDeviceMemory Memory = VK_NULL_HANDLE;
  check(vkAllocateMemory(TheDevice, &Allocation, nullptr, &Memory));
  check(vkBindBufferMemory(TheDevice, Buffer, Memory, 0));
  copyToBuffer(Queue, Source, Buffer);
  void *Mapped = nullptr;
  check(vkMapMemory(TheDevice, Memory, 0, VK_WHOLE_SIZE, 0, &Mapped));
  return {static_cast<Texel *>(Mapped), static_cast<Texel *>(Mapped) + Count};
}

template <typename Texel> std::vector<float> downloadUnorm(VkQueue Queue, const Image &Source) {
  const uint32_t Largest = (1U << Source.DepthBits) - 1;
  std::vector<float> Values;
  for (const Texel Value : download<Texel>(Queue, Source))
    Values.push_back(static_cast<float>(Value & Largest) / static_cast<float>(Largest));
  return Values;
}

DepthBuffer readDepth(VkQueue Queue, const Image &Source) {
  return {Source.Extent.width, Source.Extent.height, Source.DepthBits,
          Source.DepthBits == 16   ? downloadUnorm<uint16_t>(Queue, Source)
          : Source.DepthBits == 24 ? downloadUnorm<uint32_t>(Queue, Source)
                                   : download<float>(Queue, Source)};
}

void readScreen(VkQueue Queue, const VkPresentInfoKHR &Present, Frame &Into) {
  struct Bgra {
    uint8_t Blue, Green, Red, Alpha;
  };
  uint32_t Count = Present.pImageIndices[0] + 1;
  std::vector<VkImage> Images(Count);
  vkGetSwapchainImagesKHR(TheDevice, Present.pSwapchains[0], &Count, Images.data());
  Into.Width = ScreenExtent.width;
  Into.Height = ScreenExtent.height;
  for (const Bgra Pixel : download<Bgra>(Queue, {Images.back(), ScreenExtent}))
    Into.Rgb.insert(Into.Rgb.end(), {Pixel.Red, Pixel.Green, Pixel.Blue});
}

} // namespace

VkResult vkCreateSwapchainKHR(VkDevice Device, const VkSwapchainCreateInfoKHR *Info,
                              const VkAllocationCallbacks *Allocator, VkSwapchainKHR *Swapchain) {
  TheDevice = Device;
  ScreenExtent = Info->imageExtent;
  return REPLACED(vkCreateSwapchainKHR)(Device, Info, Allocator, Swapchain);
}

VkResult vkCreateImage(VkDevice Device, const VkImageCreateInfo *Info, const VkAllocationCallbacks *Allocator,
                       VkImage *Handle) {
  const VkResult Result = REPLACED(vkCreateImage)(Device, Info, Allocator, Handle);
  const unsigned Bits = depthBitsOf(Info->format);
  if (Bits && Info->samples == VK_SAMPLE_COUNT_1_BIT)
    DepthImages.push_back({*Handle, {Info->extent.width, Info->extent.height}, Info->arrayLayers, Bits});
  return Result;
}

void vkDestroyImage(VkDevice Device, VkImage Handle, const VkAllocationCallbacks *Allocator) {
  for (Image &Depth : DepthImages)
    if (Depth.Handle == Handle)
      Depth = {};
  REPLACED(vkDestroyImage)(Device, Handle, Allocator);
}

VkResult vkQueuePresentKHR(VkQueue Queue, const VkPresentInfoKHR *Present) {
  if (!isFrameToCapture())
    return REPLACED(vkQueuePresentKHR)(Queue, Present);
  check(vkDeviceWaitIdle(TheDevice));
  Frame Captured{.ClipZeroToOne = true};
  readScreen(Queue, *Present, Captured);
  for (size_t Index = 0; Index < DepthImages.size(); ++Index)
    if (DepthImages[Index].Handle)
      Captured.Depths["image" + std::to_string(Index)] = readDepth(Queue, DepthImages[Index]);
  saveAndExit(Captured);
}
