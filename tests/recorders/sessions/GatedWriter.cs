using System.IO;
using System.Threading;

// A disk that hangs until it is released.
sealed class GatedWriter : StringWriter
{
    public readonly ManualResetEvent entered = new ManualResetEvent(false), released = new ManualResetEvent(false);

    public override void Write(string text)
    {
        entered.Set();
        released.WaitOne();
        base.Write(text);
    }
}
