// Reads the kit's GLB files into Unity's axes. It knows only what Comarca writes: 32-bit floats
// and indices, or the 8-bit colours and 16-bit indices of rock, without strides.
using System;
using System.IO;
using System.Linq;
using System.Text;
using UnityEngine;

#pragma warning disable 649  // JsonUtility assigns the fields, unseen by the compiler.

namespace ComarcaImport
{
    /// One glTF primitive. Every array but `Triangles` has an item for each vertex.
    class Surface
    {
        public string Finish;
        public Vector3[] Positions, Normals;
        public Vector2[] Uvs;
        /// Metres a second east and north. Only water has it; elsewhere it is null.
        public Vector2[] Flow;
        /// Linear.
        public Color[] Colours;
        public int[] Triangles;
    }

    class Shape
    {
        public Vector3 Position;
        public Surface[] Surfaces;
    }

    class Glb
    {
        const uint Magic = 0x46546C67;  // "glTF"
        const int FileHeaderBytes = 12, ChunkHeaderBytes = 8, NumberBytes = 4;
        const int UnsignedByte = 5121, UnsignedShort = 5123;  // glTF's types of component

        [Serializable] class Named { public string name; }
        [Serializable] class View { public int byteOffset; }
        [Serializable] class Geometry { public Primitive[] primitives; }
        [Serializable] class Primitive { public Slots attributes; public int indices, material; }

        [Serializable]
        class Node
        {
            public string name;
            public int mesh;
            public float[] translation;
        }

        [Serializable]
        class Accessor
        {
            public int bufferView, byteOffset, count, componentType;
            public string type;
        }

        // JsonUtility reads a missing number as 0. Accessor 0 holds positions, so for any other
        // attribute 0 means that it is missing.
        [Serializable]
        class Slots { public int POSITION, NORMAL, TEXCOORD_0, TEXCOORD_1, COLOR_0; }

        [Serializable]
        class Document
        {
            public Node[] nodes = { };
            public Geometry[] meshes;
            public Named[] materials;
            public Accessor[] accessors;
            public View[] bufferViews;
        }

        readonly string file;
        readonly Vector3 offset;
        readonly Document document = new Document();
        readonly byte[] bytes;
        readonly int binaryStart;

        /// A missing file has no nodes, because the kit leaves out a file without meshes.
        /// The `offset` is added to each node's position.
        public Glb(string file, Vector3 offset)
        {
            this.file = file;
            this.offset = offset;
            if (!File.Exists(file)) return;
            bytes = File.ReadAllBytes(file);
            const int jsonStart = FileHeaderBytes + ChunkHeaderBytes;
            if (bytes.Length < jsonStart || BitConverter.ToUInt32(bytes, 0) != Magic ||
                BitConverter.ToInt32(bytes, FileHeaderBytes - NumberBytes) != bytes.Length)
                throw Export.Damaged(file);
            int jsonBytes = BitConverter.ToInt32(bytes, FileHeaderBytes);
            if (jsonBytes < 0 || jsonBytes > bytes.Length - jsonStart) throw Export.Damaged(file);
            var json = Encoding.UTF8.GetString(bytes, jsonStart, jsonBytes);
            document = Export.Parse<Document>(json, file);
            binaryStart = jsonStart + jsonBytes + ChunkHeaderBytes;
        }

        public bool Has(string name) => document.nodes.Any(node => node.name == name);

        public Shape Read(string name)
        {
            var node = document.nodes.FirstOrDefault(item => item.name == name);
            if (node == null) throw Export.Damaged(file);
            bool isMoved = node.translation?.Length == 3;
            return new Shape
            {
                Position = isMoved ? offset + Kit.Point(node.translation) : offset,
                Surfaces = document.meshes[node.mesh].primitives.Select(ReadSurface).ToArray(),
            };
        }

        Surface ReadSurface(Primitive primitive)
        {
            var slots = primitive.attributes;
            int count = document.accessors[slots.POSITION].count;
            return new Surface
            {
                Finish = document.materials[primitive.material].name ?? "",
                Positions = Items(slots.POSITION, Mirrored),
                Normals = Items(slots.NORMAL, Mirrored),
                // V runs down a picture in glTF and up it in Unity.
                Uvs = slots.TEXCOORD_0 == 0 ? new Vector2[count]
                    : Items(slots.TEXCOORD_0, (v, i) => new Vector2(v[i], 1 - v[i + 1])),
                Flow = slots.TEXCOORD_1 == 0 ? null
                    : Items(slots.TEXCOORD_1, (v, i) => new Vector2(v[i], -v[i + 1])),
                Colours = slots.COLOR_0 == 0 ? Enumerable.Repeat(Color.white, count).ToArray()
                    : Items(slots.COLOR_0, (v, i) => new Color(v[i], v[i + 1], v[i + 2])),
                Triangles = Triangles(primitive.indices),
            };
        }

        static Vector3 Mirrored(float[] values, int start) => Kit.Point(values, start / 3);

        // Negating Z leaves the level looking the same, so its fronts are still counter-clockwise
        // on the screen. Unity's are clockwise.
        int[] Triangles(int accessor)
        {
            var source = document.accessors[accessor];
            var indices = source.componentType == UnsignedShort
                ? Array.ConvertAll(Numbers<ushort>(source, 1), index => (int)index)
                : Numbers<int>(source, 1);
            for (int i = 0; i + 2 < indices.Length; i += 3)
            {
                int second = indices[i + 1];
                indices[i + 1] = indices[i + 2];
                indices[i + 2] = second;
            }
            return indices;
        }

        T[] Items<T>(int index, Func<float[], int, T> itemAt)
        {
            var accessor = document.accessors[index];
            int width = accessor.type.Last() - '0';  // VEC2, VEC3 or VEC4
            var values = accessor.componentType == UnsignedByte
                ? Array.ConvertAll(Numbers<byte>(accessor, width), value => value / 255f)
                : Numbers<float>(accessor, width);
            var items = new T[accessor.count];
            for (int i = 0; i < items.Length; i++) items[i] = itemAt(values, i * width);
            return items;
        }

        T[] Numbers<T>(Accessor accessor, int width)
        {
            long start = (long)binaryStart + document.bufferViews[accessor.bufferView].byteOffset +
                         accessor.byteOffset;
            long length = (long)accessor.count * width * Buffer.ByteLength(new T[1]);
            if (start < 0 || length < 0 || start + length > bytes.Length)
                throw Export.Damaged(file);
            var numbers = new T[accessor.count * width];
            Buffer.BlockCopy(bytes, (int)start, numbers, 0, (int)length);
            return numbers;
        }
    }
}
