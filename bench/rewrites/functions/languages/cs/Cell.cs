using System.Collections.Generic;

public sealed class Cell
{
    public Cell(int n) { N = n; }
    public int N { get; set; }
    public int? Limit;
    public Cell Next;
    public Point At;
    public void Touch() { N++; }
    public List<int> Items { get; } = new List<int>();
    public int Twice => 2 * N;
    public int Bump() => ++N;
    public static void Raise(ref int value, int by) { value += by; }
    public override string ToString() => "cell" + N + Items.Count;
}

public struct Point
{
    public int X;
    public void Move(int by) { X += by; }
    public override string ToString() => "at" + X;
}
