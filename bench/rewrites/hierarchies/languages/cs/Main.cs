using System;
using System.Reflection;

// Prints a line for each case that it is given: its name, and what its entry returns.
static class Program
{
    static void Main(string[] names)
    {
        foreach (var name in names) Console.WriteLine($"{name} {Outcome(Type.GetType(name + ".Entry"))}");
    }

    static object Outcome(Type entry)
    {
        try { return entry.GetMethod("run").Invoke(Activator.CreateInstance(entry), null); }
        catch (TargetInvocationException) { return "fails"; }
    }
}
