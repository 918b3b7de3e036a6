// The part of Unity's API that the importer uses, with the signatures of Unity 2021.3 to 6.
// Compiling against it checks names and types, and runs nothing:
//
//   mcs -warnaserror -target:library -out:check.dll UnityApi.cs ../../../src/engines/unity/Comarca*.cs
//
// Add -define:UNITY_2022_2_OR_NEWER for the later API.
using System;
using System.Collections;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Rendering;
using UnityEngine.SceneManagement;
using Object = UnityEngine.Object;

#pragma warning disable 660, 661  // The operators are declared without Equals and GetHashCode.

namespace UnityEngine
{
    public struct Vector2
    {
        public float x, y;
        public Vector2(float x, float y) => throw null;
        public float magnitude => throw null;
        public static Vector2 operator +(Vector2 a, Vector2 b) => throw null;
        public static Vector2 operator -(Vector2 a, Vector2 b) => throw null;
        public static Vector2 operator /(Vector2 a, Vector2 b) => throw null;
        public static Vector2 operator /(Vector2 a, float d) => throw null;
    }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) => throw null;
        public float magnitude => throw null;
        public static Vector3 Cross(Vector3 lhs, Vector3 rhs) => throw null;
        public static Vector3 zero => throw null;
        public static Vector3 right => throw null;
        public static Vector3 up => throw null;
        public static Vector3 forward => throw null;
        public static Vector3 operator +(Vector3 a, Vector3 b) => throw null;
        public static Vector3 operator -(Vector3 a, Vector3 b) => throw null;
        public static Vector3 operator *(Vector3 a, float d) => throw null;
        public static Vector3 operator *(float d, Vector3 a) => throw null;
        public static Vector3 operator /(Vector3 a, float d) => throw null;
        public static bool operator ==(Vector3 lhs, Vector3 rhs) => throw null;
        public static bool operator !=(Vector3 lhs, Vector3 rhs) => throw null;
    }

    public struct Quaternion
    {
        public static Quaternion LookRotation(Vector3 forward) => throw null;
        public static bool operator ==(Quaternion lhs, Quaternion rhs) => throw null;
        public static bool operator !=(Quaternion lhs, Quaternion rhs) => throw null;
    }

    public struct Pose
    {
        public Vector3 position;
        public Quaternion rotation;
        public Pose(Vector3 position, Quaternion rotation) => throw null;
    }

    public struct Rect
    {
        public Rect(float x, float y, float width, float height) => throw null;
        public float x { get; set; }
        public float y { get; set; }
        public float width { get; set; }
        public float height { get; set; }
        public Vector2 position { get; set; }
        public Vector2 size { get; set; }
    }

    public struct Bounds { public Vector3 size { get; set; } }

    public struct Color
    {
        public float r, g, b, a;
        public Color(float r, float g, float b) => throw null;
        public Color(float r, float g, float b, float a) => throw null;
        public Color gamma => throw null;
        public float this[int index] => throw null;
        public static Color white => throw null;
        public static Color Lerp(Color a, Color b, float t) => throw null;
        public static Color operator +(Color a, Color b) => throw null;
        public static Color operator /(Color a, float b) => throw null;
    }

    public struct Color32
    {
        public byte r, g, b, a;
        public static implicit operator Color32(Color c) => throw null;
        public static implicit operator Color(Color32 c) => throw null;
    }

    public struct Mathf
    {
        public const float PI = (float)Math.PI, Deg2Rad = PI / 180;
        public static readonly float Epsilon = float.Epsilon;
        public static int Min(int a, int b) => throw null;
        public static int Max(int a, int b) => throw null;
        public static float Min(float a, float b) => throw null;
        public static float Max(float a, float b) => throw null;
        public static int Clamp(int value, int min, int max) => throw null;
        public static float Abs(float f) => throw null;
        public static float Clamp01(float value) => throw null;
        public static float Round(float f) => throw null;
        public static int CeilToInt(float f) => throw null;
        public static int NextPowerOfTwo(int value) => throw null;
        public static float Repeat(float t, float length) => throw null;
        public static float Atan2(float y, float x) => throw null;
    }

    public struct Keyframe { public Keyframe(float time, float value) { } }
    public class AnimationCurve { public AnimationCurve(params Keyframe[] keys) { } }
    public class Debug { public static void LogWarning(object message) => throw null; }
    public static class JsonUtility { public static T FromJson<T>(string json) => throw null; }

    public class Object
    {
        public string name { get; set; }
        public static void DestroyImmediate(Object obj) => throw null;
        public static bool operator ==(Object x, Object y) => throw null;
        public static bool operator !=(Object x, Object y) => throw null;
    }

    public sealed class GameObject : Object
    {
        public GameObject(string name) => throw null;
        public Transform transform => throw null;
        public Scene scene => throw null;
        public void SetActive(bool value) => throw null;
        public T AddComponent<T>() where T : Component => throw null;
        public T GetComponent<T>() => throw null;
        public Component GetComponent(Type type) => throw null;
        public T[] GetComponents<T>() => throw null;
        public T[] GetComponentsInChildren<T>(bool includeInactive) => throw null;
    }

    public class Component : Object
    {
        public Transform transform => throw null;
        public GameObject gameObject => throw null;
    }

    public class Transform : Component
    {
        public Vector3 position { get; set; }
        public Quaternion rotation { get; set; }
        public Vector3 localScale { get; set; }
        public int childCount => throw null;
        public Transform GetChild(int index) => throw null;
        public void SetParent(Transform parent, bool worldPositionStays) => throw null;
    }

    public class Behaviour : Component { }
    public class MonoBehaviour : Behaviour { }
    public sealed class Camera : Behaviour { public static Camera main => throw null; }
    public class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }
    public sealed class Resources { public static AsyncOperation UnloadUnusedAssets() => throw null; }

    public class AsyncOperation
    {
        public bool isDone => throw null;
        public event Action<AsyncOperation> completed { add { } remove { } }
    }

    public class ScriptableObject : Object { }
    public class Collider : Component { public bool enabled { get; set; } }
    public class MeshCollider : Collider { public Mesh sharedMesh { get; set; } }

    public class CapsuleCollider : Collider
    {
        public Vector3 center { get; set; }
        public float radius { get; set; }
        public float height { get; set; }
    }

    public enum TextureFormat { RGBA32 }

    public class Texture : Object
    {
        public virtual int width { get; set; }
        public virtual int height { get; set; }
    }

    public sealed class Texture2D : Texture
    {
        public Texture2D(int width, int height, TextureFormat textureFormat, bool mipChain,
                         bool linear) { }
        public Color32[] GetPixels32() => throw null;
    }

    public static class ImageConversion
    {
        public static bool LoadImage(this Texture2D tex, byte[] data) => throw null;
    }

    public sealed class Shader : Object { public static Shader Find(string name) => throw null; }

    public class Material : Object
    {
        public Material(Shader shader) { }
        public Shader shader { get; set; }
        public Color color { get; set; }
        public Texture mainTexture { get; set; }
        public int renderQueue { get; set; }
        public bool enableInstancing { get; set; }
        public bool HasProperty(string name) => throw null;
        public void SetFloat(string name, float value) => throw null;
        public void EnableKeyword(string keyword) => throw null;
    }

    public sealed class Mesh : Object
    {
        public IndexFormat indexFormat { get; set; }
        public Vector3[] vertices { get; set; }
        public Vector3[] normals { get; set; }
        public Vector2[] uv { get; set; }
        public Vector2[] uv2 { get; set; }
        public int subMeshCount { get; set; }
        public Bounds bounds { get; set; }
        public void Clear(bool keepVertexLayout) => throw null;
        public void SetTriangles(List<int> triangles, int submesh) => throw null;
        public void RecalculateBounds() => throw null;
    }

    public sealed class MeshFilter : Component { public Mesh sharedMesh { get; set; } }

    public class Renderer : Component
    {
        public bool enabled { get; set; }
        public Material[] sharedMaterials { get; set; }
        public ShadowCastingMode shadowCastingMode { get; set; }
    }

    public class MeshRenderer : Renderer { }

    public sealed class LineRenderer : Renderer
    {
        public bool useWorldSpace { get; set; }
        public int positionCount { get; set; }
        public float widthMultiplier { get; set; }
        public AnimationCurve widthCurve { get; set; }
        public void SetPositions(Vector3[] positions) => throw null;
    }

    public struct LOD { public LOD(float screenRelativeTransitionHeight, Renderer[] renderers) { } }

    public class LODGroup : Component
    {
        public void SetLODs(LOD[] lods) => throw null;
        public void RecalculateBounds() => throw null;
    }

    public sealed class TerrainLayer : Object
    {
        public Texture2D diffuseTexture { get; set; }
        public Texture2D normalMapTexture { get; set; }
        public Vector2 tileSize { get; set; }
        public Vector2 tileOffset { get; set; }
        public float smoothness { get; set; }
    }

    public sealed class TreePrototype { public GameObject prefab { get; set; } }

    public struct TreeInstance
    {
        public Vector3 position;
        public float widthScale, heightScale, rotation;
        public Color32 color, lightmapColor;
        public int prototypeIndex;
    }

    public enum DetailRenderMode { GrassBillboard, VertexLit }

    public sealed class DetailPrototype
    {
        public GameObject prototype { get; set; }
        public Texture2D prototypeTexture { get; set; }
        public float minWidth { get; set; }
        public float maxWidth { get; set; }
        public float minHeight { get; set; }
        public float maxHeight { get; set; }
        public int noiseSeed { get; set; }
        public Color healthyColor { get; set; }
        public Color dryColor { get; set; }
        public DetailRenderMode renderMode { get; set; }
        public bool usePrototypeMesh { get; set; }
        public bool useInstancing { get; set; }
    }

#if UNITY_2022_2_OR_NEWER
    public enum DetailScatterMode { CoverageMode, InstanceCountMode }
#endif

    public sealed class TerrainData : Object
    {
        public int heightmapResolution { get; set; }
        public int alphamapResolution { get; set; }
        public int baseMapResolution { get; set; }
        public Vector3 size { get; set; }
        public TerrainLayer[] terrainLayers { get; set; }
        public TreePrototype[] treePrototypes { get; set; }
        public TreeInstance[] treeInstances { get; set; }
        public DetailPrototype[] detailPrototypes { get; set; }
        public void SetHeights(int xBase, int yBase, float[,] heights) => throw null;
        public void SetHoles(int xBase, int yBase, bool[,] holes) => throw null;
        public float GetInterpolatedHeight(float x, float y) => throw null;
        public void SetAlphamaps(int x, int y, float[,,] map) => throw null;
        public float[,,] GetAlphamaps(int x, int y, int width, int height) => throw null;
        public void SetBaseMapDirty() => throw null;
        public void SetTreeInstances(TreeInstance[] instances, bool snapToHeightmap) => throw null;
        public void RefreshPrototypes() => throw null;
        public void SetDetailResolution(int detailResolution, int resolutionPerPatch) => throw null;
        public void SetDetailLayer(int xBase, int yBase, int layer, int[,] details) => throw null;
#if UNITY_2022_2_OR_NEWER
        public void SetDetailScatterMode(DetailScatterMode scatterMode) => throw null;
#endif
    }

    public sealed class Terrain : Behaviour
    {
        public TerrainData terrainData { get; set; }
        public float heightmapPixelError { get; set; }
        public bool allowAutoConnect { get; set; }
        public int groupingID { get; set; }
        public void Flush() => throw null;
        public static void SetConnectivityDirty() => throw null;
        public static GameObject CreateTerrainGameObject(TerrainData assignTerrain) => throw null;
    }
}

namespace UnityEngine.Rendering
{
    public enum IndexFormat { UInt16, UInt32 }
    public enum ShadowCastingMode { Off, On, TwoSided }
    public enum RenderQueue { AlphaTest = 2450, Transparent = 3000 }

    public abstract class RenderPipelineAsset : ScriptableObject
    {
        public virtual Shader defaultShader => throw null;
    }

    public sealed class GraphicsSettings : Object
    {
        public static RenderPipelineAsset currentRenderPipeline => throw null;
    }
}

namespace UnityEngine.SceneManagement
{
    public enum LoadSceneMode { Single, Additive }

    public struct Scene
    {
        public string path => throw null;
        public bool IsValid() => throw null;
        public bool isLoaded => throw null;
        public GameObject[] GetRootGameObjects() => throw null;
    }

    public class SceneManager
    {
        public static int sceneCount => throw null;
        public static Scene GetSceneAt(int index) => throw null;
        public static Scene GetSceneByPath(string scenePath) => throw null;
        public static Scene GetActiveScene() => throw null;
        public static bool SetActiveScene(Scene scene) => throw null;
        public static void LoadScene(string sceneName, LoadSceneMode mode) => throw null;
        public static AsyncOperation LoadSceneAsync(string sceneName, LoadSceneMode mode) => throw null;
        public static AsyncOperation UnloadSceneAsync(string sceneName) => throw null;
    }
}

namespace UnityEditor
{
    public sealed class MenuItem : Attribute { public MenuItem(string itemName) { } }
    public sealed class Selection { public static Object[] objects { get; set; } }

    public class EditorBuildSettings { public static EditorBuildSettingsScene[] scenes { get; set; } }

    public class EditorBuildSettingsScene
    {
        public EditorBuildSettingsScene(string path, bool enabled) { }
        public string path { get; set; }
    }

    public class Undo
    {
        public static void RegisterCreatedObjectUndo(Object objectToUndo, string name) { }
    }

    public class EditorUtility
    {
        public static bool DisplayDialog(string title, string message, string ok) => throw null;
        public static void DisplayProgressBar(string title, string info, float progress) { }
        public static void ClearProgressBar() { }
        public static void SetDirty(Object target) { }
    }

    public sealed class AssetDatabase
    {
        public static string GetAssetPath(Object assetObject) => throw null;
        public static T LoadAssetAtPath<T>(string assetPath) where T : Object => throw null;
        public static void CreateAsset(Object asset, string path) => throw null;
        public static bool IsValidFolder(string path) => throw null;
        public static string CreateFolder(string parentFolder, string newFolderName) => throw null;
        public static void SaveAssets() { }
    }

    public sealed class PrefabUtility
    {
        public static GameObject SaveAsPrefabAsset(GameObject instanceRoot, string assetPath) =>
            throw null;
        public static Object InstantiatePrefab(Object assetComponentOrGameObject, Transform parent) =>
            throw null;
        public static bool IsPartOfPrefabInstance(Object componentOrGameObject) => throw null;
        public static void RecordPrefabInstancePropertyModifications(Object targetObject) { }
    }

    public class AssetImporter : Object
    {
        public static AssetImporter GetAtPath(string path) => throw null;
        public void SaveAndReimport() { }
    }

    public enum TextureImporterType { Default, NormalMap }
    public enum TextureImporterAlphaSource { None }

    public sealed class TextureImporter : AssetImporter
    {
        public TextureImporterType textureType { get; set; }
        public TextureImporterAlphaSource alphaSource { get; set; }
        public int maxTextureSize { get; set; }
        public bool isReadable { get; set; }
        public bool alphaIsTransparency { get; set; }
        public bool mipMapsPreserveCoverage { get; set; }
        public float alphaTestReferenceValue { get; set; }
    }

    public abstract class ShaderGUI { public virtual void ValidateMaterial(Material material) { } }

    public sealed class ShaderUtil
    {
        public static string GetCurrentCustomEditor(Shader shader) => throw null;
    }

    public static class TypeCache
    {
        public struct TypeCollection : IEnumerable<Type>
        {
            public IEnumerator<Type> GetEnumerator() => throw null;
            IEnumerator IEnumerable.GetEnumerator() => throw null;
        }

        public static TypeCollection GetTypesDerivedFrom<T>() => throw null;
    }
}

namespace UnityEditor.SceneManagement
{
    public enum OpenSceneMode { Single, Additive, AdditiveWithoutLoading }
    public enum NewSceneMode { Single, Additive }
    public enum NewSceneSetup { EmptyScene, DefaultGameObjects }

    public sealed class EditorSceneManager : SceneManager
    {
        public static Scene OpenScene(string scenePath, OpenSceneMode mode) => throw null;
        public static Scene NewScene(NewSceneSetup setup, NewSceneMode mode) => throw null;
        public static bool SaveScene(Scene scene, string dstScenePath) => throw null;
        public static bool CloseScene(Scene scene, bool removeScene) => throw null;
        public static bool MarkSceneDirty(Scene scene) => throw null;
    }
}
