/* The OpenGL functions that the renderer calls. glad gives their types and constants. The pointers
 * are kept for each context, so a host's own glad links and runs beside them. */
#ifndef CEI_BACKEND_GL_API_H
#define CEI_BACKEND_GL_API_H

#include <ce/adapter/platform.h>

#include <glad/gl.h>

/* Of ARB_buffer_storage, which the pinned header of glad lacks. */
#define GL_MAP_PERSISTENT_BIT 0x0040
#define GL_MAP_COHERENT_BIT 0x0080
#define GL_CLIENT_STORAGE_BIT 0x0200
typedef void(GLAD_API_PTR *cei_gl_buffer_storage)(GLenum target, GLsizeiptr size, const void *data,
                                                  GLbitfield flags);

// clang-format off
#define CEI_GL_FUNCTIONS(X) \
    X(ActiveTexture, PFNGLACTIVETEXTUREPROC) \
    X(AttachShader, PFNGLATTACHSHADERPROC) \
    X(BindBuffer, PFNGLBINDBUFFERPROC) \
    X(BindFramebuffer, PFNGLBINDFRAMEBUFFERPROC) \
    X(BindRenderbuffer, PFNGLBINDRENDERBUFFERPROC) \
    X(BindSampler, PFNGLBINDSAMPLERPROC) \
    X(BindTexture, PFNGLBINDTEXTUREPROC) \
    X(BindVertexArray, PFNGLBINDVERTEXARRAYPROC) \
    X(BlendEquation, PFNGLBLENDEQUATIONPROC) \
    X(BlendEquationSeparate, PFNGLBLENDEQUATIONSEPARATEPROC) \
    X(BlendFuncSeparate, PFNGLBLENDFUNCSEPARATEPROC) \
    X(BufferData, PFNGLBUFFERDATAPROC) \
    X(BufferSubData, PFNGLBUFFERSUBDATAPROC) \
    X(Clear, PFNGLCLEARPROC) \
    X(ClearColor, PFNGLCLEARCOLORPROC) \
    X(ClearDepth, PFNGLCLEARDEPTHPROC) \
    X(ClientWaitSync, PFNGLCLIENTWAITSYNCPROC) \
    X(ColorMask, PFNGLCOLORMASKPROC) \
    X(CompileShader, PFNGLCOMPILESHADERPROC) \
    X(CreateProgram, PFNGLCREATEPROGRAMPROC) \
    X(CreateShader, PFNGLCREATESHADERPROC) \
    X(CullFace, PFNGLCULLFACEPROC) \
    X(DeleteBuffers, PFNGLDELETEBUFFERSPROC) \
    X(DeleteFramebuffers, PFNGLDELETEFRAMEBUFFERSPROC) \
    X(DeleteProgram, PFNGLDELETEPROGRAMPROC) \
    X(DeleteQueries, PFNGLDELETEQUERIESPROC) \
    X(DeleteRenderbuffers, PFNGLDELETERENDERBUFFERSPROC) \
    X(DeleteSamplers, PFNGLDELETESAMPLERSPROC) \
    X(DeleteShader, PFNGLDELETESHADERPROC) \
    X(DeleteSync, PFNGLDELETESYNCPROC) \
    X(DeleteTextures, PFNGLDELETETEXTURESPROC) \
    X(DeleteVertexArrays, PFNGLDELETEVERTEXARRAYSPROC) \
    X(DepthFunc, PFNGLDEPTHFUNCPROC) \
    X(DepthMask, PFNGLDEPTHMASKPROC) \
    X(DepthRange, PFNGLDEPTHRANGEPROC) \
    X(Disable, PFNGLDISABLEPROC) \
    X(DisableVertexAttribArray, PFNGLDISABLEVERTEXATTRIBARRAYPROC) \
    X(DrawArrays, PFNGLDRAWARRAYSPROC) \
    X(DrawArraysInstanced, PFNGLDRAWARRAYSINSTANCEDPROC) \
    X(DrawBuffer, PFNGLDRAWBUFFERPROC) \
    X(DrawElements, PFNGLDRAWELEMENTSPROC) \
    X(Enable, PFNGLENABLEPROC) \
    X(EnableVertexAttribArray, PFNGLENABLEVERTEXATTRIBARRAYPROC) \
    X(FenceSync, PFNGLFENCESYNCPROC) \
    X(Finish, PFNGLFINISHPROC) \
    X(FramebufferRenderbuffer, PFNGLFRAMEBUFFERRENDERBUFFERPROC) \
    X(FramebufferTexture2D, PFNGLFRAMEBUFFERTEXTURE2DPROC) \
    X(FrontFace, PFNGLFRONTFACEPROC) \
    X(GenBuffers, PFNGLGENBUFFERSPROC) \
    X(GenFramebuffers, PFNGLGENFRAMEBUFFERSPROC) \
    X(GenQueries, PFNGLGENQUERIESPROC) \
    X(GenRenderbuffers, PFNGLGENRENDERBUFFERSPROC) \
    X(GenSamplers, PFNGLGENSAMPLERSPROC) \
    X(GenTextures, PFNGLGENTEXTURESPROC) \
    X(GenVertexArrays, PFNGLGENVERTEXARRAYSPROC) \
    X(GenerateMipmap, PFNGLGENERATEMIPMAPPROC) \
    X(GetActiveAttrib, PFNGLGETACTIVEATTRIBPROC) \
    X(GetActiveUniform, PFNGLGETACTIVEUNIFORMPROC) \
    X(GetAttribLocation, PFNGLGETATTRIBLOCATIONPROC) \
    X(GetBooleanv, PFNGLGETBOOLEANVPROC) \
    X(GetDoublev, PFNGLGETDOUBLEVPROC) \
    X(GetError, PFNGLGETERRORPROC) \
    X(GetFloatv, PFNGLGETFLOATVPROC) \
    X(GetFramebufferAttachmentParameteriv, PFNGLGETFRAMEBUFFERATTACHMENTPARAMETERIVPROC) \
    X(GetInteger64v, PFNGLGETINTEGER64VPROC) \
    X(GetIntegerv, PFNGLGETINTEGERVPROC) \
    X(GetProgramInfoLog, PFNGLGETPROGRAMINFOLOGPROC) \
    X(GetProgramiv, PFNGLGETPROGRAMIVPROC) \
    X(GetQueryObjectiv, PFNGLGETQUERYOBJECTIVPROC) \
    X(GetQueryObjectui64v, PFNGLGETQUERYOBJECTUI64VPROC) \
    X(GetShaderInfoLog, PFNGLGETSHADERINFOLOGPROC) \
    X(GetShaderiv, PFNGLGETSHADERIVPROC) \
    X(GetString, PFNGLGETSTRINGPROC) \
    X(GetStringi, PFNGLGETSTRINGIPROC) \
    X(GetUniformLocation, PFNGLGETUNIFORMLOCATIONPROC) \
    X(IsEnabled, PFNGLISENABLEDPROC) \
    X(IsProgram, PFNGLISPROGRAMPROC) \
    X(LineWidth, PFNGLLINEWIDTHPROC) \
    X(LinkProgram, PFNGLLINKPROGRAMPROC) \
    X(MapBufferRange, PFNGLMAPBUFFERRANGEPROC) \
    X(PixelStorei, PFNGLPIXELSTOREIPROC) \
    X(PointParameteri, PFNGLPOINTPARAMETERIPROC) \
    X(PointSize, PFNGLPOINTSIZEPROC) \
    X(PolygonMode, PFNGLPOLYGONMODEPROC) \
    X(ProvokingVertex, PFNGLPROVOKINGVERTEXPROC) \
    X(QueryCounter, PFNGLQUERYCOUNTERPROC) \
    X(ReadPixels, PFNGLREADPIXELSPROC) \
    X(RenderbufferStorage, PFNGLRENDERBUFFERSTORAGEPROC) \
    X(SamplerParameteri, PFNGLSAMPLERPARAMETERIPROC) \
    X(Scissor, PFNGLSCISSORPROC) \
    X(ShaderSource, PFNGLSHADERSOURCEPROC) \
    X(TexImage2D, PFNGLTEXIMAGE2DPROC) \
    X(TexParameteri, PFNGLTEXPARAMETERIPROC) \
    X(TexSubImage2D, PFNGLTEXSUBIMAGE2DPROC) \
    X(Uniform1f, PFNGLUNIFORM1FPROC) \
    X(Uniform1fv, PFNGLUNIFORM1FVPROC) \
    X(Uniform1i, PFNGLUNIFORM1IPROC) \
    X(Uniform1iv, PFNGLUNIFORM1IVPROC) \
    X(Uniform2f, PFNGLUNIFORM2FPROC) \
    X(Uniform2fv, PFNGLUNIFORM2FVPROC) \
    X(Uniform3fv, PFNGLUNIFORM3FVPROC) \
    X(Uniform4fv, PFNGLUNIFORM4FVPROC) \
    X(UniformMatrix4fv, PFNGLUNIFORMMATRIX4FVPROC) \
    X(UnmapBuffer, PFNGLUNMAPBUFFERPROC) \
    X(UseProgram, PFNGLUSEPROGRAMPROC) \
    X(VertexAttribDivisor, PFNGLVERTEXATTRIBDIVISORPROC) \
    X(VertexAttribIPointer, PFNGLVERTEXATTRIBIPOINTERPROC) \
    X(VertexAttribPointer, PFNGLVERTEXATTRIBPOINTERPROC) \
    X(Viewport, PFNGLVIEWPORTPROC)
// clang-format on

typedef struct cei_gl_api {
#define CEI_GL_DECLARE(name, type) type name;
    CEI_GL_FUNCTIONS(CEI_GL_DECLARE)
#undef CEI_GL_DECLARE
    /* Each is NULL where the driver lacks its extension. */
    cei_gl_buffer_storage BufferStorage;
    PFNGLDEBUGMESSAGECALLBACKPROC DebugMessageCallback;
} cei_gl_api;

/* Fails unless the surface's current context has OpenGL 3.3. */
ce_result cei_gl_api_load(cei_gl_api *api, const ce_surface *surface);

#endif
