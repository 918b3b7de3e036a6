// Builds a level from a Comarca export. Select its unity.json, then choose
// Assets > Comarca > Build Terrain.
using System;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace ComarcaImport
{
    public static class ComarcaImporter
    {
        const string Title = "Comarca";

        [MenuItem("Assets/Comarca/Build Terrain")]
        static void BuildSelected() => ForEachSelected(Build);

        [MenuItem("Assets/Comarca/Build Streamed Tiles")]
        static void BuildSelectedStreamed() => ForEachSelected(BuildStreamed);

        static void ForEachSelected(Action<string> build)
        {
            var files = Selection.objects.Select(item => AssetDatabase.GetAssetPath(item))
                .Where(path => Path.GetFileName(path) == Export.ManifestName).ToArray();
            if (files.Length == 0) Tell("Select an export's unity.json first.");
            try
            {
                for (int i = 0; i < files.Length; i++)
                {
                    EditorUtility.DisplayProgressBar(Title, files[i], (float)i / files.Length);
                    build(files[i]);
                }
            }
            catch (IOException error)
            {
                Tell(error.Message);
            }
            finally
            {
                EditorUtility.ClearProgressBar();
            }
        }

        /// Builds or updates one export or tile. The path starts at the project: "Assets/...".
        public static void Build(string manifestPath) => BuildTerrain(new Export(manifestPath));

        /// The same, into a scene of the tile's own that loads when the camera comes near.
        public static void BuildStreamed(string manifestPath)
        {
            var export = new Export(manifestPath);
            Scenes.BuildStreamed(export, () => BuildTerrain(export));
            AssetDatabase.SaveAssets();
        }

        static TerrainData BuildTerrain(Export export)
        {
            var materials = new Materials(export);
            var data = Ground.Shape(export);
            using (var level = new Level(export, data))
            {
                Layers.Apply(export, data);
                Trees.Plant(export, materials, data);
                Cover.Sow(export, materials, data);
                if (export.Kit != null)
                {
                    Rock.Raise(export, materials, level);
                    Structures.Raise(export, materials, level);
                    Objects.Place(export, materials, level);
                    Routes.Lay(export.Kit, level);
                }
                level.RemoveLeftovers();
            }
            EditorUtility.SetDirty(data);
            AssetDatabase.SaveAssets();
            return data;
        }

        static void Tell(string message)
        {
            EditorUtility.ClearProgressBar();
            EditorUtility.DisplayDialog(Title, message, "OK");
        }
    }
}
