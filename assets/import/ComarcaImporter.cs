// Builds a Unity Terrain from a Comarca export. Select its unity.json, then choose
// Assets > Comarca > Build Terrain.
using System;
using System.Globalization;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;

public static class ComarcaImporter
{
    [Serializable] class Item { public string name; public float size; }

    [Serializable]
    class Manifest
    {
        public int resolution;
        public Vector3 size, position;
        public Item[] layers, species, details;
    }

    [MenuItem("Assets/Comarca/Build Terrain")]
    static void BuildSelected()
    {
        var files = Selection.objects.Select(item => AssetDatabase.GetAssetPath(item))
            .Where(path => Path.GetFileName(path) == "unity.json").ToArray();
        if (files.Length == 0) EditorUtility.DisplayDialog("Comarca", "Select an export's unity.json first.", "OK");
        foreach (var file in files) Build(Path.GetDirectoryName(file).Replace('\\', '/') + "/");
    }

    static void Build(string folder)
    {
        var manifest = JsonUtility.FromJson<Manifest>(File.ReadAllText(folder + "unity.json"));
        var data = new TerrainData { heightmapResolution = manifest.resolution };
        data.size = manifest.size;  // after the resolution, which rescales it
        AssetDatabase.CreateAsset(data, folder + "Terrain.asset");
        if (File.Exists(folder + "height.raw")) SetHeights(data, folder, manifest.resolution);
        if (manifest.layers.Length > 0) SetLayers(data, folder, manifest);
        if (manifest.species.Length > 0) SetTrees(data, folder, manifest);
        if (manifest.details.Length > 0) SetDetails(data, folder, manifest);
        var terrain = Terrain.CreateTerrainGameObject(data);
        terrain.transform.position = manifest.position;
        Undo.RegisterCreatedObjectUndo(terrain, "Build Comarca terrain");
        AssetDatabase.SaveAssets();
    }

    static void SetHeights(TerrainData data, string folder, int n)
    {
        var bytes = File.ReadAllBytes(folder + "height.raw");
        var heights = new float[n, n];
        for (int i = 0; i < n * n; i++) heights[i / n, i % n] = BitConverter.ToUInt16(bytes, 2 * i) / 65535f;
        data.SetHeights(0, 0, heights);
    }

    // Reads the file itself, so that no import setting can resize or compress it. The south row comes first.
    static Color32[] Pixels(string file)
    {
        var texture = new Texture2D(2, 2, TextureFormat.RGBA32, false, true);
        texture.LoadImage(File.ReadAllBytes(file));
        var pixels = texture.GetPixels32();
        UnityEngine.Object.DestroyImmediate(texture);
        return pixels;
    }

    static Texture2D Picture(string file, TextureImporterType type = TextureImporterType.Default)
    {
        var importer = (TextureImporter)AssetImporter.GetAtPath(file);
        importer.textureType = type;
        importer.isReadable = true;
        importer.SaveAndReimport();
        return AssetDatabase.LoadAssetAtPath<Texture2D>(file);
    }

    static void SetLayers(TerrainData data, string folder, Manifest manifest)
    {
        data.terrainLayers = manifest.layers.Select(item =>
        {
            var stem = folder + "textures/" + item.name;
            var layer = new TerrainLayer
            {
                diffuseTexture = Picture(stem + "_colour.png"),
                normalMapTexture = Picture(stem + "_normal.png", TextureImporterType.NormalMap),
                tileSize = Vector2.one * item.size,
            };
            AssetDatabase.CreateAsset(layer, stem + ".terrainlayer");
            return layer;
        }).ToArray();

        int n = manifest.resolution - 1;
        var weights = new float[n, n, manifest.layers.Length];
        for (int layer = 0; layer < manifest.layers.Length; layer++)
        {
            var pixels = Pixels(folder + "splat_" + layer / 4 + ".png");
            for (int i = 0; i < n * n; i++) weights[i / n, i % n, layer] = ((Color)pixels[i])[layer % 4];
        }
        data.alphamapResolution = n;
        data.SetAlphamaps(0, 0, weights);
    }

    // Two crossed cards, each seen from both sides. A sprite spans 1.2 heights around the tree's middle.
    static GameObject TreePrefab(string stem, float height)
    {
        var corners = new[] { new Vector2(0, 0), new Vector2(1, 0), new Vector2(0, 1), new Vector2(1, 1) };
        var sides = new[] { Vector3.right, Vector3.left, Vector3.forward, Vector3.back };
        var mesh = new Mesh
        {
            vertices = sides.SelectMany(side => corners.Select(c =>
                (side * (c.x - 0.5f) * 1.2f + Vector3.up * (1.2f * c.y - 0.1f)) * height)).ToArray(),
            uv = sides.SelectMany(side => corners).ToArray(),
            normals = Enumerable.Repeat(Vector3.up, 16).ToArray(),
            triangles = Enumerable.Range(0, 4).SelectMany(i => new[] { 0, 2, 1, 1, 2, 3 }.Select(k => 4 * i + k)).ToArray(),
        };
        var pipeline = GraphicsSettings.currentRenderPipeline;
        var shader = pipeline ? pipeline.defaultShader : Shader.Find("Legacy Shaders/Transparent/Cutout/Diffuse");
        var material = new Material(shader) { mainTexture = Picture(stem + ".png"), enableInstancing = true };
        material.SetFloat("_AlphaClip", 1);
        material.SetFloat("_AlphaCutoffEnable", 1);
        material.EnableKeyword("_ALPHATEST_ON");
        AssetDatabase.CreateAsset(mesh, stem + ".asset");
        AssetDatabase.CreateAsset(material, stem + ".mat");

        var tree = new GameObject(Path.GetFileName(stem));
        tree.AddComponent<MeshFilter>().sharedMesh = mesh;
        var renderer = tree.AddComponent<MeshRenderer>();
        renderer.sharedMaterial = material;
        tree.AddComponent<LODGroup>().SetLODs(new[] { new LOD(0.002f, new Renderer[] { renderer }) });
        var prefab = PrefabUtility.SaveAsPrefabAsset(tree, stem + ".prefab");
        UnityEngine.Object.DestroyImmediate(tree);
        return prefab;
    }

    static void SetTrees(TerrainData data, string folder, Manifest manifest)
    {
        data.treePrototypes = manifest.species.Select(item =>
            new TreePrototype { prefab = TreePrefab(folder + "textures/tree_" + item.name, item.size) }).ToArray();
        data.SetTreeInstances(File.ReadLines(folder + "trees.csv").Skip(1).Select(line =>
        {
            var cells = line.Split(',');
            Func<int, float> number = i => float.Parse(cells[i], CultureInfo.InvariantCulture);
            return new TreeInstance
            {
                position = new Vector3(number(0) / manifest.size.x, number(1) / manifest.size.y, number(2) / manifest.size.z),
                prototypeIndex = Array.FindIndex(manifest.species, item => item.name == cells[3]),
                widthScale = number(4),
                heightScale = number(5),
                rotation = number(6) * Mathf.Deg2Rad,
                color = Color.white,
                lightmapColor = Color.white,
            };
        }).ToArray(), true);
    }

    static void SetDetails(TerrainData data, string folder, Manifest manifest)
    {
        int source = manifest.resolution - 1, n = Math.Min(source, 2048), step = source / n;
        data.SetDetailResolution(n, 32);
#if UNITY_2022_2_OR_NEWER
        data.SetDetailScatterMode(DetailScatterMode.InstanceCountMode);
#endif
        data.detailPrototypes = manifest.details.Select(item => new DetailPrototype
        {
            prototypeTexture = Picture(folder + "textures/detail_" + item.name + ".png"),
            renderMode = DetailRenderMode.GrassBillboard,
            minWidth = item.size, maxWidth = 2 * item.size, minHeight = item.size, maxHeight = 1.5f * item.size,
            healthyColor = Color.white, dryColor = Color.white,
        }).ToArray();
        for (int kind = 0; kind < manifest.details.Length; kind++)
        {
            var pixels = Pixels(folder + "cover_" + manifest.details[kind].name + ".png");
            var counts = new int[n, n];
            for (int i = 0; i < n * n; i++) counts[i / n, i % n] = pixels[(i / n * source + i % n) * step].r / (kind == 0 ? 16 : 48);
            data.SetDetailLayer(0, 0, kind, counts);
        }
    }
}
